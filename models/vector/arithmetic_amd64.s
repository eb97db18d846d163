//go:build !purego

#include "textflag.h"
#include "kernels_amd64.h"

#define BINARY(OPERATION) \
	EIGHTS(16, loop);               \
eights:                             \
	VMOVUPD   (SI)(AX*8), Z0;       \
	VMOVUPD   64(SI)(AX*8), Z1;     \
	OPERATION (DX)(AX*8), Z0, Z0;   \
	OPERATION 64(DX)(AX*8), Z1, Z1; \
	VMOVUPD   Z0, (DI)(AX*8);       \
	VMOVUPD   Z1, 64(DI)(AX*8);     \
	NEXTEIGHTS(16, finish);         \
loop:                               \
	VMOVUPD   (SI)(AX*8), Y0;       \
	OPERATION (DX)(AX*8), Y0, Y0;   \
	VMOVUPD   Y0, (DI)(AX*8);       \
	NEXT;                           \
finish:

TEXT ·fastAdd(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	PREFIX
	BINARY(VADDPD)
	VZEROUPPER
none:
	MOVQ CX, done+72(FP)
	RET

TEXT ·fastSubtract(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	PREFIX
	BINARY(VSUBPD)
	VZEROUPPER
none:
	MOVQ CX, done+72(FP)
	RET

TEXT ·fastMultiply(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	PREFIX
	BINARY(VMULPD)
	VZEROUPPER
none:
	MOVQ CX, done+72(FP)
	RET

TEXT ·fastDivide(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), DX
	PREFIX
	BINARY(VDIVPD)
	VZEROUPPER
none:
	MOVQ CX, done+72(FP)
	RET

TEXT ·fastAffine(SB), NOSPLIT, $0-72
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	PREFIX
	VBROADCASTSD scale+48(FP), Y1
	VBROADCASTSD shift+56(FP), Y2
	EIGHTS(16, loop)
	VBROADCASTSD X1, Z1
	VBROADCASTSD X2, Z2
eights:
	VMOVUPD (SI)(AX*8), Z0
	VMOVUPD 64(SI)(AX*8), Z3
	VFMADD213PD Z2, Z1, Z0
	VFMADD213PD Z2, Z1, Z3
	VMOVUPD Z0, (DI)(AX*8)
	VMOVUPD Z3, 64(DI)(AX*8)
	NEXTEIGHTS(16, finish)
loop:
	VMOVUPD (SI)(AX*8), Y0
	VFMADD213PD Y2, Y1, Y0
	VMOVUPD Y0, (DI)(AX*8)
	NEXT
finish:
	VZEROUPPER
none:
	MOVQ CX, done+64(FP)
	RET

TEXT ·fastAddScaled(SB), NOSPLIT, $0-64
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	PREFIX
	VBROADCASTSD scale+48(FP), Y1
	EIGHTS(16, loop)
	VBROADCASTSD X1, Z1
eights:
	VMOVUPD (DI)(AX*8), Z0
	VMOVUPD 64(DI)(AX*8), Z2
	VFMADD231PD (SI)(AX*8), Z1, Z0
	VFMADD231PD 64(SI)(AX*8), Z1, Z2
	VMOVUPD Z0, (DI)(AX*8)
	VMOVUPD Z2, 64(DI)(AX*8)
	NEXTEIGHTS(16, finish)
loop:
	VMOVUPD (DI)(AX*8), Y0
	VFMADD231PD (SI)(AX*8), Y1, Y0
	VMOVUPD Y0, (DI)(AX*8)
	NEXT
finish:
	VZEROUPPER
none:
	MOVQ CX, done+56(FP)
	RET

TEXT ·fastFill(SB), NOSPLIT, $0-40
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	PREFIX
	VBROADCASTSD v+24(FP), Y0
loop:
	VMOVUPD Y0, (DI)(AX*8)
	NEXT
	VZEROUPPER
none:
	MOVQ CX, done+32(FP)
	RET

TEXT ·fastSqrt(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	PREFIX
loop:
	VSQRTPD (SI)(AX*8), Y0
	VMOVUPD Y0, (DI)(AX*8)
	NEXT
	VZEROUPPER
none:
	MOVQ CX, done+48(FP)
	RET

// Four running sums hide the latency of the multiply-add.
TEXT ·fastDot(SB), NOSPLIT, $0-64
	MOVQ a_base+0(FP), SI
	MOVQ a_len+8(FP), CX
	MOVQ b_base+24(FP), DX
	MOVQ $0, sum+48(FP)
	PREFIX
	VXORPD Y0, Y0, Y0
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
	EIGHTS(32, fours)
eights:
	VMOVUPD (SI)(AX*8), Z4
	VMOVUPD 64(SI)(AX*8), Z5
	VMOVUPD 128(SI)(AX*8), Z6
	VMOVUPD 192(SI)(AX*8), Z7
	VFMADD231PD (DX)(AX*8), Z4, Z0
	VFMADD231PD 64(DX)(AX*8), Z5, Z1
	VFMADD231PD 128(DX)(AX*8), Z6, Z2
	VFMADD231PD 192(DX)(AX*8), Z7, Z3
	NEXTEIGHTS(32, fold)
fold:
	FOLD(Z0, Y0)
	FOLD(Z1, Y1)
	FOLD(Z2, Y2)
	FOLD(Z3, Y3)
fours:
	MOVQ CX, BX
	ANDQ $-16, BX
	CMPQ AX, BX
	JEQ rest
wide:
	VMOVUPD (SI)(AX*8), Y4
	VMOVUPD 32(SI)(AX*8), Y5
	VMOVUPD 64(SI)(AX*8), Y6
	VMOVUPD 96(SI)(AX*8), Y7
	VFMADD231PD (DX)(AX*8), Y4, Y0
	VFMADD231PD 32(DX)(AX*8), Y5, Y1
	VFMADD231PD 64(DX)(AX*8), Y6, Y2
	VFMADD231PD 96(DX)(AX*8), Y7, Y3
	ADDQ $16, AX
	CMPQ AX, BX
	JLT wide
rest:
	CMPQ AX, CX
	JEQ gather
loop:
	VMOVUPD (SI)(AX*8), Y4
	VFMADD231PD (DX)(AX*8), Y4, Y0
	NEXT
gather:
	VADDPD Y1, Y0, Y0
	VADDPD Y3, Y2, Y2
	VADDPD Y2, Y0, Y0
	VEXTRACTF128 $1, Y0, X1
	VADDPD X1, X0, X0
	VHADDPD X0, X0, X0
	VMOVSD X0, sum+48(FP)
	VZEROUPPER
none:
	MOVQ CX, done+56(FP)
	RET

TEXT ·fastPolynomial(SB), NOSPLIT, $0-80
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVQ coefficients_base+48(FP), DX
	ANDQ $-16, CX
	PREFIX
loop:
	VMOVUPD (SI)(AX*8), Y4
	VXORPD Y0, Y0, Y0
	VMOVUPD 32(SI)(AX*8), Y5
	VXORPD Y1, Y1, Y1
	VMOVUPD 64(SI)(AX*8), Y6
	VXORPD Y2, Y2, Y2
	VMOVUPD 96(SI)(AX*8), Y7
	VXORPD Y3, Y3, Y3
	MOVQ coefficients_len+56(FP), BX
term:
	DECQ BX
	JLT store
	VBROADCASTSD (DX)(BX*8), Y8
	VFMADD213PD Y8, Y4, Y0
	VFMADD213PD Y8, Y5, Y1
	VFMADD213PD Y8, Y6, Y2
	VFMADD213PD Y8, Y7, Y3
	JMP term
store:
	VMOVUPD Y0, (DI)(AX*8)
	VMOVUPD Y1, 32(DI)(AX*8)
	VMOVUPD Y2, 64(DI)(AX*8)
	VMOVUPD Y3, 96(DI)(AX*8)
	ADDQ $12, AX
	NEXT
	VZEROUPPER
none:
	MOVQ CX, done+72(FP)
	RET
