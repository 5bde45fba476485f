// Calls a C function once for each request. protocol.rs has the protocol.
//
// Golfed C clashes with the standard headers, so the source is compiled apart from this, with a stub that makes the call.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A parameter's or a result's type. The first three describe what its pointers lead to.
typedef struct {
    int size, is_real, is_unsigned, pointers;
} Type;

// The stub's part. The last type is the result's, whose size is 0 if there is none.
extern const Type niblick_types[];
extern const int niblick_parameters;
extern const char niblick_function[];
extern void niblick_call(void **arguments, void *result);

// A literal. A string's items are its bytes.
typedef struct Value {
    char kind;
    const char *text;
    struct Value *items;
    size_t count;
} Value;

// The room after an array's items, which is zeroed and which a function may write to.
enum { SPARE_ITEMS = 4096 };

// What a parameter holds if no argument is left for it. Golfers use those as variables, and cannot count on zero.
static const Value UNSET = {'i', "23130", NULL, 0};

// All that the current request has allocated.
static void **blocks;
static size_t block_count;

static void *allocate(size_t count, size_t size) {
    blocks = realloc(blocks, ++block_count * sizeof *blocks);
    return blocks[block_count - 1] = calloc(count, size);
}

static Value *parse(char *request) {
    Value *stack = allocate(strlen(request) / 2 + 1, sizeof(Value)), *top = stack;
    for (char *token = strtok(request, " \n"); token; token = strtok(NULL, " \n")) {
        Value value = {token[0], token + 1, NULL, 0};
        if (strchr("led", value.kind)) {
            value.count = strtoul(value.text, NULL, 10);
            top -= value.count;
            value.items = memcpy(allocate(value.count + 1, sizeof(Value)), top, value.count * sizeof(Value));
        } else if (value.kind == 's') {
            for (const char *hex = value.text; *hex; hex += 2) {
                token[1 + value.count++] = (char)strtol((char[]){hex[0], hex[1], 0}, NULL, 16);
            }
        }
        *top++ = value;
    }
    return stack;
}

static size_t size_of(Type type) { return type.pointers ? sizeof(void *) : (size_t)type.size; }

static void store_integer(void *place, int size, unsigned long long number) {
    if (size == 1) *(char *)place = (char)number;
    if (size == 2) *(short *)place = (short)number;
    if (size == 4) *(int *)place = (int)number;
    if (size >= 8) *(unsigned long long *)place = number;
}

static long long load_integer(const void *place, Type type) {
    if (type.size == 1) return *(const char *)place;
    if (type.size == 2) return type.is_unsigned ? *(const unsigned short *)place : *(const short *)place;
    if (type.size == 4) return type.is_unsigned ? (long long)*(const unsigned *)place : *(const int *)place;
    return *(const long long *)place;
}

// Writes a value as a type, and tells whether that can hold it.
static int store(void *place, Type type, Value value) {
    if (type.pointers) {
        type.pointers--;
        char *items = *(char **)place = allocate(2 * value.count + SPARE_ITEMS, size_of(type));
        int fits = strchr("le", value.kind) || (value.kind == 's' && !type.pointers && !type.is_real);
        for (size_t at = 0; fits && at < value.count; at++) {
            Value item = value.items ? value.items[at] : (Value){'s', value.text + at, NULL, 1};
            fits = store(items + at * size_of(type), type, item);
        }
        return fits;
    }
    if (value.kind == 's' && value.count == 1 && !type.is_real) {
        store_integer(place, type.size, (unsigned char)value.text[0]);
    } else if (!strchr(type.is_real ? "ibf" : "ib", value.kind)) {
        return 0;
    } else if (!type.is_real) {
        store_integer(place, type.size, strtoull(value.text, NULL, 10));
    } else if (type.size == sizeof(float)) {
        *(float *)place = strtof(value.text, NULL);
    } else if (type.size == sizeof(double)) {
        *(double *)place = strtod(value.text, NULL);
    } else {
        *(long double *)place = strtold(value.text, NULL);
    }
    return 1;
}

static void print_letter(FILE *out, int letter) {
    if (letter == '"' || letter == '\\') putc('\\', out);
    putc(letter, out);
}

// Prints what a place holds. `like` is the argument that it was made from, which gives the lengths of lists.
static void print(FILE *out, const void *place, Type type, Value like) {
    if (type.pointers) {
        const char *items = *(char *const *)place;
        type.pointers--;
        if (like.items) {
            putc('[', out);
            for (size_t at = 0; at < like.count; at++) {
                if (at) putc(',', out);
                print(out, items + at * size_of(type), type, like.items[at]);
            }
            putc(']', out);
        } else {
            putc('"', out);
            for (int letter; items && (letter = (int)load_integer(items, type)); items += type.size) print_letter(out, letter);
            putc('"', out);
        }
    } else if (like.kind == 's') {
        putc('"', out);
        print_letter(out, (int)load_integer(place, type));
        putc('"', out);
    } else if (!type.is_real) {
        fprintf(out, type.is_unsigned ? "%llu" : "%lld", load_integer(place, type));
    } else if (type.size == sizeof(float)) {
        fprintf(out, "%.7g", *(const float *)place);
    } else {
        fprintf(out, "%.17g", type.size == sizeof(double) ? *(const double *)place : (double)*(const long double *)place);
    }
}

static void print_literal(FILE *out, Value value) {
    if (value.items) {
        putc('[', out);
        for (size_t at = 0; at < value.count; at++) {
            if (at) putc(',', out);
            print_literal(out, value.items[at]);
        }
        putc(']', out);
    } else if (value.kind == 's') {
        putc('"', out);
        for (size_t at = 0; at < value.count; at++) print_letter(out, value.text[at]);
        putc('"', out);
    } else {
        fputs(value.text, out);
    }
}

static void mark(const char *name) {
    putchar(0);
    printf("niblick:%s", name);
}

// Makes one call, and gives the status of its reply.
static int call(char *request) {
    Value *fields = parse(request), given = fields[0], traces = fields[4], in_place = fields[5];
    size_t count = niblick_parameters;
    void **arguments = allocate(count + 1, sizeof(void *));
    Value *values = allocate(count + 1, sizeof(Value));
    for (size_t at = 0; at < count; at++) {
        Type type = niblick_types[at];
        values[at] = at < given.count ? given.items[at] : type.pointers ? (Value){'s', "", NULL, 0} : UNSET;
        if (!store(arguments[at] = allocate(1, sizeof(long double)), type, values[at]) && at < given.count) {
            mark("unfit");
            printf("the type of its parameter %zu cannot hold the argument", at + 1);
            return 1;
        }
    }
    void *result = allocate(1, sizeof(long double));
    niblick_call(arguments, result);

    Type type = niblick_types[count];
    Value like = {type.size == 1 && !type.is_unsigned ? 's' : 'i', "", NULL, 0};
    for (size_t at = 0; at < count; at++) {
        int is_returned = type.pointers && niblick_types[at].pointers && *(void **)arguments[at] == *(void **)result;
        if (in_place.kind == 'i' ? strtoul(in_place.text, NULL, 10) == at : is_returned) {
            result = arguments[at], type = niblick_types[at], like = values[at];
        }
    }
    if (traces.text[0] == '1') {
        mark("value1[0,");
        print_literal(stdout, given);
        putchar(']');
    } else if (type.size && (like.items || type.pointers < 2)) {
        mark(memcmp(result, (char[sizeof(long double)]){0}, size_of(type)) ? "value1" : "value0");
        print(stdout, result, type, like);
    }
    return 0;
}

int main(int count, char **words) {
    const char *marker = words[count > 1];
    FILE *requests = fdopen(dup(0), "r");
    if (!freopen("/dev/null", "r", stdin)) return 1;
    mark("start");
    char *request = NULL;
    for (size_t room = 0; getline(&request, &room, requests) > 0;) {
        int status = 0;
        if (request[0] == '\n') {
            mark("value1");
            fputs(niblick_function, stdout);
        } else {
            status = call(request);
        }
        while (block_count) free(blocks[--block_count]);
        fprintf(stderr, "%s\n", marker);
        printf("%s%d\n", marker, status);
        fflush(stdout);
    }
}
