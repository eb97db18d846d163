//go:build !purego

#include "textflag.h"

// It rounds as Dot and AddScaled do. It stops at a column that is too short, and leaves Go to panic there.
TEXT ·fastReflect(SB), NOSPLIT, $0-104
	XORQ R11, R11 // columns done
	CMPB ·hasAVX2(SB), $0
	JEQ none
	MOVQ tops_base+0(FP), R8
	MOVQ place+24(FP), R9
	MOVQ tails_base+32(FP), R10
	VMOVSD head+56(FP), X14
	MOVQ tail_base+64(FP), SI
	MOVQ tail_len+72(FP), CX
	VMOVSD scale+88(FP), X13
	MOVQ CX, BX
	ANDQ $-16, BX
	MOVQ CX, R12
	ANDQ $-4, R12
column:
	CMPQ R11, tails_len+40(FP)
	JGE finish
	CMPQ R9, 8(R8)
	JCC finish
	CMPQ CX, 8(R10)
	JGT finish
	MOVQ (R8), DX
	MOVQ (R10), DI
	VMOVSD (DX)(R9*8), X12
	VXORPD X8, X8, X8
	XORQ AX, AX
	TESTQ R12, R12
	JZ dotOne
	VXORPD Y0, Y0, Y0
	TESTQ BX, BX
	JZ dotFour
	VXORPD Y1, Y1, Y1
	VXORPD Y2, Y2, Y2
	VXORPD Y3, Y3, Y3
dotSixteen:
	VMOVUPD (SI)(AX*8), Y4
	VMOVUPD 32(SI)(AX*8), Y5
	VMOVUPD 64(SI)(AX*8), Y6
	VMOVUPD 96(SI)(AX*8), Y7
	VFMADD231PD (DI)(AX*8), Y4, Y0
	VFMADD231PD 32(DI)(AX*8), Y5, Y1
	VFMADD231PD 64(DI)(AX*8), Y6, Y2
	VFMADD231PD 96(DI)(AX*8), Y7, Y3
	ADDQ $16, AX
	CMPQ AX, BX
	JLT dotSixteen
	VADDPD Y1, Y0, Y0
	VADDPD Y3, Y2, Y2
	VADDPD Y2, Y0, Y0
	CMPQ AX, R12
	JGE gather
dotFour:
	VMOVUPD (SI)(AX*8), Y4
	VFMADD231PD (DI)(AX*8), Y4, Y0
	ADDQ $4, AX
	CMPQ AX, R12
	JLT dotFour
gather:
	VEXTRACTF128 $1, Y0, X1
	VADDPD X1, X0, X0
	VPERMILPD $1, X0, X1
	VADDSD X1, X0, X8
dotOne:
	CMPQ AX, CX
	JGE share
	VMOVSD (SI)(AX*8), X4
	VMULSD (DI)(AX*8), X4, X4
	VADDSD X4, X8, X8
	INCQ AX
	JMP dotOne
share:
	VMULSD X14, X12, X4
	VADDSD X4, X8, X8
	VMULSD X13, X8, X8
	VMULSD X14, X8, X4
	VSUBSD X4, X12, X12
	VMOVSD X12, (DX)(R9*8)
	VBROADCASTSD X8, Y9
	XORQ AX, AX
	TESTQ R12, R12
	JZ subtractOne
	TESTQ BX, BX
	JZ subtractFour
subtractSixteen:
	VMOVUPD (DI)(AX*8), Y4
	VMOVUPD 32(DI)(AX*8), Y5
	VMOVUPD 64(DI)(AX*8), Y6
	VMOVUPD 96(DI)(AX*8), Y7
	VFNMADD231PD (SI)(AX*8), Y9, Y4
	VFNMADD231PD 32(SI)(AX*8), Y9, Y5
	VFNMADD231PD 64(SI)(AX*8), Y9, Y6
	VFNMADD231PD 96(SI)(AX*8), Y9, Y7
	VMOVUPD Y4, (DI)(AX*8)
	VMOVUPD Y5, 32(DI)(AX*8)
	VMOVUPD Y6, 64(DI)(AX*8)
	VMOVUPD Y7, 96(DI)(AX*8)
	ADDQ $16, AX
	CMPQ AX, BX
	JLT subtractSixteen
	CMPQ AX, R12
	JGE subtractOne
subtractFour:
	VMOVUPD (DI)(AX*8), Y4
	VFNMADD231PD (SI)(AX*8), Y9, Y4
	VMOVUPD Y4, (DI)(AX*8)
	ADDQ $4, AX
	CMPQ AX, R12
	JLT subtractFour
subtractOne:
	CMPQ AX, CX
	JGE next
	VMOVSD (DI)(AX*8), X4
	VMULSD (SI)(AX*8), X8, X5
	VSUBSD X5, X4, X4
	VMOVSD X4, (DI)(AX*8)
	INCQ AX
	JMP subtractOne
next:
	ADDQ $24, R8
	ADDQ $24, R10
	INCQ R11
	JMP column
finish:
	VZEROUPPER
none:
	MOVQ R11, done+96(FP)
	RET
