package finder

// #cgo LDFLAGS: -lobjc -framework CoreFoundation
// void pithListen(void);
import "C"

func listen() { C.pithListen() }

var arriving []string // touched only on the main thread

//export pithDocument
func pithDocument(path *C.char) { arriving = append(arriving, C.GoString(path)) }

//export pithDocumentsEnd
func pithDocumentsEnd() {
	select {
	case documents <- arriving:
	default: // the main thread must never wait
	}
	arriving = nil
}
