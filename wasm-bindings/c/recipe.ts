// All that decides what the compiler makes of a function, apart from the function's own text.
import { devDependencies } from "../../package.json";

export const CLANG_VERSION = devDependencies["@yowasp/clang"];
/** Within the built page. */
export const CLANG_FOLDER = `clang-${CLANG_VERSION}`;

/** The functions of section 12.9.6 of the Modelica specification. */
export const UTILITIES_HEADER = `#ifndef MODELICA_UTILITIES_H
#define MODELICA_UTILITIES_H
#include <stdarg.h>
#include <stddef.h>
#define MODELICA_NORETURN
#define MODELICA_NORETURNATTR __attribute__((noreturn))
void ModelicaMessage(const char* text);
void ModelicaWarning(const char* text);
void ModelicaError(const char* text) MODELICA_NORETURNATTR;
void ModelicaFormatMessage(const char* format, ...);
void ModelicaFormatWarning(const char* format, ...);
void ModelicaFormatError(const char* format, ...) MODELICA_NORETURNATTR;
void ModelicaVFormatMessage(const char* format, va_list values);
void ModelicaVFormatWarning(const char* format, va_list values);
void ModelicaVFormatError(const char* format, va_list values) MODELICA_NORETURNATTR;
char* ModelicaAllocateString(size_t length);
char* ModelicaAllocateStringWithErrorReturn(size_t length);
char* ModelicaDuplicateString(const char* text);
char* ModelicaDuplicateStringWithErrorReturn(const char* text);
#endif
`;

/** The C library is compiled without checks, so its callers check these arguments. A file may have failed to open. */
const NEVER_NULL = {
  "1": "fclose feof ferror fgetc getc fseek ftell rewind strlen strdup strchr strrchr atof atoi atol strtod strtol",
  "1, 2": "fscanf fprintf vfprintf fputs sscanf sprintf strcpy strcat strcmp strstr",
  "2": "fputc putc ungetc",
  "1, 3": "fgets",
  "4": "fread fwrite",
};

/** Comes before the model's code. Other tools include these headers too, and libraries have come to rely on it. */
export const PRELUDE = `#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include "ModelicaUtilities.h"
${Object.entries(NEVER_NULL)
  .flatMap(([places, names]) =>
    names.split(" ").map((name) => `__typeof__(${name}) ${name} __attribute__((nonnull(${places})));`),
  )
  .join("\n")}
void orrery_begin(void** values);
#define ORRERY_RECEIVE(record, call) do { \\
  __auto_type orrery_given = call; \\
  _Static_assert(sizeof orrery_given == sizeof record, "the struct does not match the record"); \\
  __builtin_memcpy(&record, &orrery_given, sizeof record); \\
} while (0)
`;

/** The utilities, and the module's side of a call. */
export const SUPPORT = `#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include "ModelicaUtilities.h"
#define IMPORT(name) __attribute__((import_module("orrery"), import_name(name)))
IMPORT("print") void orrery_print(const char* text);
IMPORT("fail") void orrery_fail(const char* text) MODELICA_NORETURNATTR;

/* The strings of a call are freed when the next begins, by which time the engine has read them. */
static struct Text { struct Text* next; char bytes[]; }* texts;

char* ModelicaAllocateStringWithErrorReturn(size_t length) {
  struct Text* text = length < 1u << 30 ? calloc(sizeof *text + length + 1, 1) : NULL;
  if (text == NULL) return NULL;
  text->next = texts;
  texts = text;
  return text->bytes;
}
char* ModelicaAllocateString(size_t length) {
  char* text = ModelicaAllocateStringWithErrorReturn(length);
  if (text == NULL) orrery_fail("there is no memory for a string");
  return text;
}
char* ModelicaDuplicateStringWithErrorReturn(const char* text) {
  char* copy = ModelicaAllocateStringWithErrorReturn(strlen(text));
  return copy != NULL ? strcpy(copy, text) : NULL;
}
char* ModelicaDuplicateString(const char* text) { return strcpy(ModelicaAllocateString(strlen(text)), text); }

static const char* formatted(const char* format, va_list values) {
  char* text;
  if (vasprintf(&text, format, values) < 0) return format;
  const char* kept = ModelicaDuplicateString(text);
  free(text);
  return kept;
}

#define REPORTS(Kind, report) \\
  void Modelica##Kind(const char* text) { report(text); } \\
  void ModelicaVFormat##Kind(const char* format, va_list values) { report(formatted(format, values)); } \\
  void ModelicaFormat##Kind(const char* format, ...) { \\
    va_list values; \\
    va_start(values, format); \\
    ModelicaVFormat##Kind(format, values); \\
  }
REPORTS(Message, orrery_print)
REPORTS(Warning, orrery_print)
REPORTS(Error, orrery_fail)

__attribute__((export_name("room"))) void* orrery_room(size_t size) {
  static void* room;
  free(room);
  return room = malloc(size);
}

__attribute__((export_name("flush"))) void orrery_flush(void) { fflush(NULL); }

void orrery_begin(void** values) {
  for (struct Text* next; texts != NULL; texts = next) next = texts->next, free(texts);
  for (size_t k = (size_t)values[0]; k > 0; --k) values[k] = (char*)values + (size_t)values[k];
}
`;

export const FLAGS = [
  ...["-O2", "-std=gnu17", "-w", "-I/orrery", "-ferror-limit=3", "-fno-caret-diagnostics"],
  // Code that was tested with other compilers may rely on these.
  ...["-fno-strict-aliasing", "-fwrapv", "-Wno-incompatible-pointer-types", "-Wno-implicit-int"],
  ...["-D_WASI_EMULATED_PROCESS_CLOCKS", "-lwasi-emulated-process-clocks"],
  // Address 0 is ordinary memory in WebAssembly, and only a stack that lies first traps when it overflows.
  ...["-fsanitize=null,nonnull-attribute,pointer-overflow", "-fsanitize-trap=all"],
  "-Wl,--stack-first,-z,stack-size=8388608,--max-memory=536870912",
  // A function that nothing defines fails when it is called. One that is declared wrongly fails here.
  "-Wl,--import-undefined,--fatal-warnings,--export=__stack_pointer,--strip-all",
  "-mexec-model=reactor",
];

/** Part of the key of every cached module. */
export const RECIPE = JSON.stringify([CLANG_VERSION, FLAGS, UTILITIES_HEADER, PRELUDE, SUPPORT]);
