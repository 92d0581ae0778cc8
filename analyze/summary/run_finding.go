package summary

// TypicalPost is the kind of finding that gives a search's median likes and views.
const TypicalPost Kind = "typical_post"
