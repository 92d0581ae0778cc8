package sheet

import (
	"strconv"
	"strings"

	"golang.org/x/text/width"
)

// A reply is what one cell says.
type reply int

const (
	blank reply = iota
	yes
	no
	unknown
)

// replyOf knows what people type, and what spreadsheets in common languages write for TRUE and FALSE.
func replyOf(cell string) reply {
	if cell == "" {
		return blank
	}
	cell = fold(width.Fold.String(cell))
	n, err := strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
	if err == nil {
		cell = strconv.FormatFloat(n, 'g', -1, 64)
	}
	switch cell {
	case "":
		return blank
	case "yes", "y", "1", "x", "true", "t", "+", "✓", "✔", "☑", "✅",
		"ja", "j", "oui", "si", "sí", "sì", "sim", "tak", "да", "はい", "是",
		"wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "sant", "sand", "sann",
		"tosi", "prawda", "pravda", "истина":
		return yes
	case "no", "n", "0", "-", "–", "—", "false", "f", "☐",
		"nein", "non", "nee", "nej", "nei", "não", "nao", "nie", "нет", "いいえ", "否",
		"falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi", "fałsz", "nepravda", "ложь":
		return no
	}
	return unknown
}
