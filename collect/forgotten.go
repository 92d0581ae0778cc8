package collect

import "xstudy/collect/store"

// keepOut removes forgotten posts from a body that has been billed. Collection goes on with what is left, so that it
// takes the same path when it is played again from the saved page.
func (b *buyer) keepOut(attempt *store.Attempt, v *verdict, body []byte) []byte {
	body = b.forgotten.Clean(attempt, body)
	if attempt.Erased > 0 {
		v.answer, _ = decodeSaved(attempt, body) // Cleaning leaves a page a page.
	}
	return body
}

// decodeSaved reads a saved body. A page still lists as many posts as were billed, whatever was erased from it.
func decodeSaved(attempt *store.Attempt, body []byte) (answer, error) {
	got, err := decode(attempt.Path, body)
	got.Listed = attempt.Posts
	return got, err
}
