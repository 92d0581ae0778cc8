package sheet

import "strings"

// A verdict is what one cell says.
type verdict int

const (
	blank verdict = iota
	yes
	no
	unknown
)

// verdictOf knows what people type, and what spreadsheets in common languages write for TRUE and FALSE.
func verdictOf(cell string) verdict {
	cell = fold(cell)
	if digit, decimals, ok := strings.Cut(strings.Replace(cell, ",", ".", 1), "."); ok && digit != "" && strings.Trim(decimals, "0") == "" {
		cell = digit
	}
	switch cell {
	case "":
		return blank
	case "yes", "y", "1", "x", "true", "t", "+", "✓", "✔", "☑", "✅",
		"ja", "j", "oui", "si", "sí", "sì", "sim", "tak", "да", "はい", "是",
		"wahr", "vrai", "verdadero", "vero", "verdadeiro", "waar", "sant", "sand", "sann", "tosi", "prawda", "pravda", "истина":
		return yes
	case "no", "n", "0", "-", "–", "—", "false", "f", "☐",
		"nein", "non", "nee", "nej", "nei", "não", "nao", "nie", "нет", "いいえ", "否",
		"falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi", "fałsz", "nepravda", "ложь":
		return no
	}
	return unknown
}
