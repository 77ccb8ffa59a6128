package web

import (
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"agent-gateway/adapters/shared/httpstatus"
	"agent-gateway/application/importing"
	"agent-gateway/application/portfolio"
	"agent-gateway/domain/calendar"
	"agent-gateway/domain/fault"
	"agent-gateway/domain/ledger"
	"agent-gateway/ports"
)

const (
	maxUploadParts = 200
	uploadTime     = 10 * time.Minute
)

func imports(v *visit) error {
	history, unread := v.Importer.History(v.ctx, v.caller.User.ID)
	mappings, err := v.Importer.Mappings(v.ctx, v.caller.User.ID)
	if err = errors.Join(unread, err); err != nil {
		return err
	}
	slices.Reverse(history)
	return v.show("import", named{
		"History": paginate(v, history), "Mappings": mappings, "Household": v.household(), "Brokers": v.Statements.Sources(),
		"Sources": call[portfolio.Connections](v, portfolio.ConnectionsToolName, v.given("cursor")),
	})
}

// importFiles previews, saves a mapping or imports. The browser sends the files for each step, so nothing is held between them.
func importFiles(v *visit) error {
	files, err := v.readUpload()
	if err != nil {
		return err
	}
	shown := named{}
	request := importing.Request{Files: files, Account: v.field("account"), Taxpayer: v.field("taxpayer"), DryRun: v.field("step") != "confirm"}
	if request.Holders, err = holders(v.field("holders")); err != nil {
		return err
	}
	if v.field("step") == "map" {
		if err := v.saveMapping(files, shown); err != nil {
			return err
		}
	}
	shown["Outcomes"], err = v.Importer.Import(v.ctx, v.caller.User.ID, request)
	switch refusal := fault.From(err); {
	case err == nil && request.DryRun:
		return v.render(http.StatusOK, "import", "preview", shown)
	case err == nil:
		return v.done("Imported.", "/import#history")
	case refusal.Kind == fault.Internal:
		return err
	case errors.Is(err, ports.ErrUnrecognised):
		v.offerMapping(files, shown)
		fallthrough
	default:
		shown["Problem"], shown["Locked"] = refusal.Message, strings.Contains(refusal.Code, "PASSWORD")
		return v.render(httpstatus.Of(refusal.Kind), "import", "preview", shown)
	}
}

// readUpload keeps the files in memory, since a statement has no place in the temporary folder.
func (v *visit) readUpload() (files []ports.File, err error) {
	// Where the deadline cannot be moved, the server's own stands.
	_ = http.NewResponseController(v.w).SetReadDeadline(time.Now().Add(uploadTime))
	v.r.Body, v.r.PostForm = http.MaxBytesReader(v.w, v.r.Body, importing.MaxFileBytes), url.Values{}
	refusal := fault.New(fault.TooLarge, "The upload broke off, or is over the limit of %d MB or %d parts. Bring fewer files at a time.", importing.MaxFileBytes>>20, maxUploadParts)
	parts, err := v.r.MultipartReader()
	if err != nil {
		return nil, fault.New(fault.Invalid, "Choose a file first.")
	}
	for count := 0; ; count++ {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is an upload that broke off
			break
		}
		if err != nil || count == maxUploadParts {
			return nil, refusal
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return nil, refusal
		}
		if part.FileName() == "" {
			v.r.PostForm.Add(part.FormName(), string(content))
			continue
		}
		files = append(files, ports.File{Name: strings.ToValidUTF8(part.FileName(), "?"), Content: content,
			Password: func() (string, error) { return v.r.PostForm.Get("password"), nil }})
	}
	if len(files) == 0 {
		return nil, fault.New(fault.Invalid, "Choose a file first.")
	}
	for i, saved := range strings.Fields(v.field("saved")) {
		if millis, err := strconv.ParseInt(saved, 10, 64); err == nil && i < len(files) {
			files[i].SavedOn = calendar.Today(time.UnixMilli(millis))
		}
	}
	return files, nil
}

func holders(pairs string) (map[string]string, error) {
	taxpayers := map[string]string{}
	for _, pair := range commaList(pairs) {
		pan, name, found := strings.Cut(pair, "=")
		if !found {
			return nil, fault.New(fault.Invalid, "Write each holder as PAN=NAME, with commas between them.")
		}
		taxpayers[strings.TrimSpace(pan)] = strings.TrimSpace(name)
	}
	return taxpayers, nil
}

func commaList(list string) (items []string) {
	for item := range strings.SplitSeq(list, ",") {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

func undoImport(v *visit) error {
	id, _ := strconv.ParseInt(v.field("id"), 10, 32)
	if err := v.Importer.Undo(v.ctx, v.caller.User.ID, ledger.ImportID(id)); err != nil {
		return err
	}
	return v.done("The import is undone.", "")
}
