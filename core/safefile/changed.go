package safefile

// Changed lists the change that an update made, or nothing if it made none.
func Changed(change Change, err error) ([]Change, error) {
	if err != nil || !change.Made() {
		return nil, err
	}
	return []Change{change}, nil
}
