package digest_test

import (
	"encoding/json/v2"
	"encoding/xml"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"xstudy/analyze/digest"
	"xstudy/analyze/summary"
	"xstudy/collect/store"
	"xstudy/queries/calendar"
	"xstudy/queries/hint"
)

// start is 1 January 2026.
const start calendar.Day = 20454

// found is a finding about one day, counted from start.
func found(kind summary.Kind, day calendar.Day, text string) summary.Finding {
	window := calendar.Window{From: start + day, To: start + day + 1}
	return summary.Finding{
		ID: fmt.Sprint(kind, day), Kind: kind, Search: "all", Window: window, Direction: summary.Up, Text: text,
	}
}

// after is a trend of so many days.
func after(days calendar.Day, findings ...summary.Finding) *summary.Trend {
	last := summary.TrendDay{Date: start + days - 1, Posts: new(1.0)}
	return &summary.Trend{Study: "study", Series: map[string][]summary.TrendDay{"all": {last}}, Findings: findings}
}

// tell makes a digest as a new process would, and returns the texts that it told.
func tell(t *testing.T, dir string, trend *summary.Trend) []string {
	t.Helper()
	record, err := digest.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, f := range record.Tell(trend, false).Findings {
		texts = append(texts, f.Text)
	}
	if err := record.Save(store.Disk{Volatile: true}, dir, trend); err != nil {
		t.Fatal(err)
	}
	return texts
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func ExampleRecord_Tell() {
	trend := after(31, found(summary.Spike, 29, "The spike on 30 January was broad."))
	var record digest.Record
	fmt.Print(record.Tell(trend, false))
	fmt.Print(record.Tell(trend, false))
	// Output:
	// study: posts on X up to 31 January 2026 (UTC)
	// - The spike on 30 January was broad.
}

func TestEachFindingIsToldOnce(t *testing.T) {
	dir := t.TempDir()
	old := found(summary.Spike, 45, "fifteen days back")
	recent := found(summary.Spike, 46, "fourteen days back")
	refined := found(summary.Step, 57, "the step, two days later")
	missed := found(summary.Spike, 62, "long before this digest, but after the last")
	for i, c := range []struct {
		trend *summary.Trend
		want  []string
	}{
		{after(60, old, recent, found(summary.Step, 55, "a step")), []string{"fourteen days back", "a step"}},
		{after(60, old, recent), nil},
		{after(61, old, recent, refined), nil},
		{after(120, old, recent, refined, missed), []string{missed.Text}},
		{after(121, found(summary.TopicChange, 20, "the past of a new tag")), nil},
	} {
		if got := tell(t, dir, c.trend); !slices.Equal(got, c.want) {
			t.Errorf("digest %d told %q, want %q", i+1, got, c.want)
		}
	}
}

func TestTheFeedIsAtomWithTheNewestFirst(t *testing.T) {
	const awkward = "a <b>bold</b> & ]]> 日本語"
	dir := t.TempDir()
	tell(t, dir, after(10, found(summary.Spike, 8, awkward+"\x00\uFFFF")))
	tell(t, dir, after(20, found(summary.Spike, 18, "later")))
	written := read(t, dir, digest.FeedFile)

	type entry struct {
		ID      string    `xml:"id"`
		Title   string    `xml:"title"`
		Updated time.Time `xml:"updated"`
		Content string    `xml:"content"`
	}
	var feed struct {
		XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
		entry
		Author  string  `xml:"author>name"`
		Entries []entry `xml:"entry"`
	}
	if err := xml.Unmarshal([]byte(written), &feed); err != nil {
		t.Fatal(err)
	}
	if len(feed.Entries) != 2 || feed.Entries[1].Content != awkward || feed.Author == "" {
		t.Fatalf("the feed is:\n%s", written)
	}
	ids := map[string]bool{}
	for i, e := range append(feed.Entries, feed.entry) {
		day := []string{"2026-01-21", "2026-01-11", "2026-01-21"}[i]
		if !strings.HasPrefix(e.ID, "urn:uuid:") || ids[e.ID] || e.Title == "" ||
			e.Updated.Format(time.DateOnly) != day {
			t.Errorf("%+v needs an id of its own, a title and the date %s", e, day)
		}
		ids[e.ID] = true
	}

	tell(t, dir, after(30))
	if read(t, dir, digest.FeedFile) != written {
		t.Error("a digest with nothing new changed the feed")
	}
}

func TestALabelThatIsMaskedLaterLeavesTheFilesAndIsNotRetold(t *testing.T) {
	dir := t.TempDir()
	withLabel := func(label string) *summary.Trend {
		trend := after(10, found(summary.TopicChange, 8, "Talk of "+label+" rose."))
		trend.Tags = []summary.Tag{{Name: "critic", Label: label}}
		return trend
	}
	tell(t, dir, withLabel("Wren Example"))
	if err := digest.Refresh(store.Disk{}, dir, withLabel("(a name)")); err != nil {
		t.Fatal(err)
	}
	if strings.Contains(read(t, dir, digest.FeedFile)+read(t, dir, digest.RecordFile), "Wren") {
		t.Error("the name is still published")
	}
	if told := tell(t, dir, withLabel("(a name)")); told != nil {
		t.Errorf("told again: %q", told)
	}
}

func TestADamagedRecordIsNotTakenForAnEmptyOne(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, digest.RecordFile), []byte("<<<<<<< HEAD"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := digest.Load(dir); !strings.Contains(hint.Of(err), digest.RecordFile) {
		t.Errorf("got %v, with the hint %q", err, hint.Of(err))
	}
}

func TestOnlyAPrivateAddressIsTaken(t *testing.T) {
	for address, want := range map[string]bool{
		"https://example.com/secret": true, "http://127.0.0.1:8/secret\n": true, "http://[::1]/secret": true,
		"http://example.com/secret": false, "http://127.0.0.1.example.com/secret": false, "example.com/secret": false,
		"https:///secret": false, "https://exa mple.com/secret": false,
	} {
		_, err := digest.NewWebhook(address)
		if (err == nil) != want || strings.Contains(fmt.Sprint(err), "secret") {
			t.Errorf("%q gives %v", address, err)
		}
	}
}

func send(t *testing.T, server *httptest.Server, text string) error {
	t.Helper()
	webhook, err := digest.NewWebhook(server.URL + "/secret")
	if err != nil {
		t.Fatal(err)
	}
	return webhook.Send(t.Context(), digest.Note{Heading: "study", Findings: []summary.Finding{{Text: text}}})
}

func TestTheWebhookGetsEscapedText(t *testing.T) {
	var got map[string]string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if json.UnmarshalRead(r.Body, &got) != nil ||
			!strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
			w.WriteHeader(http.StatusBadRequest)
		}
	}))
	defer server.Close()
	if err := send(t, server, "<!channel> R&D rose 2.5%."); err != nil {
		t.Fatal(err)
	}
	if want := "study\n- &lt;!channel&gt; R&amp;D rose 2.5%."; len(got) != 1 || got["text"] != want {
		t.Errorf("got %q, want the text %q", got, want)
	}
}

func TestAFailedDeliveryDoesNotRevealTheAddress(t *testing.T) {
	for want, handler := range map[string]http.HandlerFunc{
		"404 Not Found": func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.URL.Path, http.StatusNotFound)
		},
		"307 Temporary Redirect": func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/elsewhere" {
				http.Redirect(w, r, "/elsewhere", http.StatusTemporaryRedirect)
			}
		},
		"connection failed": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		server := httptest.NewServer(handler)
		message := fmt.Sprint(send(t, server, "text"))
		server.Close()
		if !strings.Contains(message, want) || strings.Contains(message, "secret") ||
			strings.Contains(message, "127.0.0.1") {
			t.Errorf("got %q, want %q and no part of the address", message, want)
		}
	}
}
