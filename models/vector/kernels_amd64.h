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

// EIGHTS leaves in BX the elements to take by AVX-512, some number at a time. It jumps to a label if there are none.
#define EIGHTS(count, otherwise) \
	CMPQ CX, $64;            \
	JLT  otherwise;          \
	CMPB ·hasAVX512(SB), $0; \
	JEQ  otherwise;          \
	MOVQ CX, BX;             \
	ANDQ $-count, BX

// NEXTEIGHTS goes round the label "eights" until those are done, and then jumps to a label if no others are left.
#define NEXTEIGHTS(count, finished) \
	ADDQ $count, AX; \
	CMPQ AX, BX;     \
	JLT  eights;     \
	CMPQ AX, CX;     \
	JEQ  finished

// FOLD adds the upper half of a register to the lower.
#define FOLD(whole, half) \
	VEXTRACTF64X4 $1, whole, Y9; \
	VADDPD        Y9, half, half
