package keyword

// Normalized is the text of the last Match as Normalize would give it. It is valid until the next call.
func (s *Scanner) Normalized() []byte { return s.text }
