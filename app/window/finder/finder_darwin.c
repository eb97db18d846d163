#include <CoreFoundation/CoreFoundation.h>
#include <limits.h>
#include <objc/runtime.h>

#include "_cgo_export.h"

// An NSArray of NSURL is also a CFArray of CFURL.
static void openURLs(id self, SEL selector, id application, CFArrayRef urls) {
	for (CFIndex i = 0; i < CFArrayGetCount(urls); i++) {
		char path[PATH_MAX];
		if (CFURLGetFileSystemRepresentation(CFArrayGetValueAtIndex(urls, i), true, (UInt8 *)path, sizeof path)) {
			pithDocument(path);
		}
	}
	pithDocumentsEnd();
}

// pithListen gives GLFW's delegate the method that AppKit calls with documents.
void pithListen(void) {
	Class delegate = objc_lookUpClass("GLFWApplicationDelegate");
	if (delegate != Nil) {
		class_addMethod(delegate, sel_registerName("application:openURLs:"), (IMP)openURLs, "v@:@@");
	}
}
