#!/bin/sh
dropdb --if-exists parcel && createdb parcel
