package analyze

import (
	"errors"
	"io/fs"
	"strings"

	"xstudy/analyze/summary"
	"xstudy/analyze/transcript"
	"xstudy/collect/store"
	"xstudy/queries"
)

// tokenRecord is tokens.json: totals, and nothing of the transcripts they came from.
type tokenRecord struct {
	Format int                `json:"format"`
	Usage  []transcript.Usage `json:"usage"`
}

// RecordTokens stores the agents' token totals in the run, in place of any before. The caller holds the study's lock.
func RecordTokens(run *store.Run, usage []transcript.Usage) error {
	data, err := store.IndentedJSON(tokenRecord{store.Format, usage})
	if err != nil {
		return err
	}
	return run.WriteFile(store.TokensFile, data)
}

// tokens returns the model bill and its digest, or nil if the run has none.
func (a *analysis) tokens() (*summary.Tokens, string, error) {
	record, err := store.ReadJSON[tokenRecord](a.run.Path(store.TokensFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", nil
	} else if err != nil {
		return nil, "", err
	}
	tokens := &summary.Tokens{}
	for _, usage := range record.Usage {
		usd := summary.Number{Withheld: "the study file gives no price for the model"}
		if price, ok := tokenPrice(a.study.Prices, usage.Model); ok {
			usd = summary.NewNumber((float64(usage.Input)*price.Input + float64(usage.Output)*price.Output +
				float64(usage.CacheWrite)*price.CacheWrite + float64(usage.CacheRead)*price.CacheRead) / 1e6)
		}
		tokens.Usage = append(tokens.Usage, summary.TokenUsage{Usage: usage, USD: usd})
		if !usd.Known() {
			tokens.USD = summary.Number{Withheld: "the study file does not price every model"}
		} else if tokens.USD.Known() {
			tokens.USD = summary.NewNumber(tokens.USD.Value + usd.Value)
		}
	}
	data, err := store.IndentedJSON(record)
	return tokens, store.Digest(data), err
}

// tokenPrice finds a model's price by its name, with or without the date that ends a snapshot's name.
func tokenPrice(prices queries.Prices, model string) (queries.TokenPrice, bool) {
	price, ok := prices.Tokens[model]
	if cut := strings.LastIndexByte(model, '-'); !ok && cut > 0 && len(model)-cut == len("-20060102") && strings.Trim(model[cut+1:], "0123456789") == "" {
		price, ok = prices.Tokens[model[:cut]]
	}
	return price, ok
}
