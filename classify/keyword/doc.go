// Package keyword finds a study's keywords in posts, as a reader would: whole words, in any case, width or
// script, and never inside a link or somebody's handle.
//
// Texts and keywords take the same path. They are normalized, cut into tokens (a word, a gap, or one other
// character), and each token is replaced by its number in the keywords' lexicon. One Aho-Corasick automaton
// over those numbers then finds every keyword at once, so word boundaries need no checking and a long list
// costs about what a short one does.
package keyword
