package office

import (
	"cmp"
	"crypto/rand"
)

// handler answers a request for a page, or takes a form.
type handler func(*Office, visit) (answer, error)

// backTo returns a handler that takes a form. If the form fails, it shows the page that has the form again, with the reason at its top.
// That page fills its fields in with [frame.Typed], so nothing that was typed is lost.
func backTo(page, take handler) handler {
	return func(o *Office, v visit) (answer, error) {
		taken, failure := take(o, v)
		if failure == nil {
			return taken, nil
		}
		again, err := page(o, v)
		if err != nil {
			return answer{}, failure
		}
		again.problem = o.problemOf(failure)
		return again.withStatus(again.problem.Status), nil
	}
}

// Typed returns what a form that has come back had in a field. It is empty on any page that [backTo] has not brought back.
func (f frame) Typed(field string) string {
	if f.Problem == nil {
		return ""
	}
	return f.visit.PostForm.Get(field)
}

// reasonField is the field in which a form asks for a reason.
type reasonField struct{ Purpose, Typed string }

// ReasonTo returns the field for the reason to do something, such as "block". A page can have several, so each form says which it has.
func (f frame) ReasonTo(purpose string) reasonField {
	field := reasonField{Purpose: purpose}
	if f.Typed("reason-to") == purpose {
		field.Typed = f.Typed("reason")
	}
	return field
}

// FormID returns a random id, with which a form that is sent twice counts once. A form that has come back keeps its id, because
// after a failure of the server it may have been carried out already.
func (f frame) FormID() string { return cmp.Or(f.Typed("id"), rand.Text()) }
