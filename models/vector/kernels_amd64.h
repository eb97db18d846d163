// PREFIX leaves in CX the number of elements to handle, given the length in CX, and clears the index AX.
// It jumps to the label "none" if there is nothing to do, before any AVX instruction has run.
#define PREFIX \
	MOVBQZX ·hasAVX2(SB), AX; \
	NEGQ    AX;               \
	ANDQ    AX, CX;           \
	XORQ    AX, AX;           \
	ANDQ    $-4, CX;          \
	JZ      none

// NEXT steps over four elements and goes round the label "loop" until all are done.
#define NEXT \
	ADDQ $4, AX; \
	CMPQ AX, CX; \
	JLT  loop
