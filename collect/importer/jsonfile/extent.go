package jsonfile

import (
	"bytes"
	"unsafe"

	"github.com/tidwall/gjson"
)

// whole returns the object at start and the byte after it, or nil if it cannot be taken whole.
// Syntax is left to the decoder, which may run on another core.
func (w *walker) whole(start int64, indent int) []byte {
	for {
		text, complete := w.src.record(start)
		if len(text) > MaxValueBytes {
			text, complete = text[:MaxValueBytes], false
		}
		object := text[:len(gjson.Get(unsafe.String(&text[0], len(text)), "..0").Raw)]
		if len(object) < len(text) {
			again := w.tried && start == 0 && len(object)+1 == len(w.src.window)
			if again || !bytes.HasSuffix(object, []byte("}")) || overruns(object, indent) {
				w.wasted += int64(len(object))
				return nil
			}
			return text[:len(object)+1]
		}
		if complete || len(text) == MaxValueBytes || !w.src.fill() {
			w.wasted += int64(len(text))
			return nil
		}
	}
}

// overruns reports whether damage has moved the end of an indented object, which closes below its opening if sound.
func overruns(object []byte, indent int) bool {
	if indent == 0 && bytes.IndexByte(object, '\n') < 0 {
		return false
	}
	lastLine := object[bytes.LastIndexByte(object, '\n')+1:]
	return len(lastLine) != indent+1 && !gjson.ValidBytes(object) && withoutNaN(object) == nil
}
