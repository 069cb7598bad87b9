package decode

import (
	"bytes"

	"github.com/valyala/fastjson"
)

// This file reads the JSON values in a record. A missing or odd value reads as empty.

type value = fastjson.Value

func str(v *value, keys ...string) string { return string(v.GetStringBytes(keys...)) }

func is(v *value, key, want string) bool { return string(v.GetStringBytes(key)) == want }

// blocks returns the blocks of a content field, which is a list or a single string.
func blocks(content *value) []*value {
	if list := content.GetArray(); list != nil || content == nil {
		return list
	}
	return []*value{content}
}

// blockText returns the text of a block. The bytes are valid until the next record is read.
func blockText(block *value) []byte {
	if is(block, "type", "text") {
		return block.GetStringBytes("text")
	}
	return block.GetStringBytes()
}

// joinText returns the text of all the blocks of a content field.
func joinText(content *value) []byte {
	list := blocks(content)
	if len(list) == 1 {
		return blockText(list[0])
	}
	var texts [][]byte
	for _, block := range list {
		texts = append(texts, blockText(block))
	}
	return bytes.Join(texts, newline)
}
