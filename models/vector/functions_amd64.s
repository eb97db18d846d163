//go:build !purego

#include "textflag.h"
#include "kernels_amd64.h"

// LANES declares a constant repeated across the four lanes of a register.
#define LANES(name, value) \
	DATA  name+0(SB)/8, value;  \
	DATA  name+8(SB)/8, value;  \
	DATA  name+16(SB)/8, value; \
	DATA  name+24(SB)/8, value; \
	GLOBL name(SB), RODATA|NOPTR, $32

// HORNER sets Y0 = Y0·Y1 + coefficient.
#define HORNER(coefficient) VFMADD213PD coefficient(SB), Y1, Y0
#define HORNER8(coefficient) VFMADD213PD.BCST coefficient(SB), Z1, Z0

LANES(one<>, $(1.0))
LANES(rounder<>, $0x4338000000000000) // 1.5·2⁵²: adding it leaves the nearest integer in the low bits
LANES(ln2High<>, $(0.6931471805599453))
LANES(ln2Low<>, $(2.3190468138462996e-17))

LANES(log2e<>, $(1.4426950408889634))
LANES(expLeast<>, $(-708.0))
LANES(expMost<>, $(710.0))
LANES(expBias<>, $1022)
LANES(exp0<>, $(2.0)) // 2/k!
LANES(exp1<>, $(2.0))
LANES(exp2<>, $(1.0))
LANES(exp3<>, $(0.3333333333333333))
LANES(exp4<>, $(0.08333333333333333))
LANES(exp5<>, $(0.016666666666666666))
LANES(exp6<>, $(0.002777777777777778))
LANES(exp7<>, $(0.0003968253968253968))
LANES(exp8<>, $(4.96031746031746e-05))
LANES(exp9<>, $(5.5114638447971785e-06))
LANES(exp10<>, $(5.511463844797178e-07))
LANES(exp11<>, $(5.010421677088344e-08))
LANES(exp12<>, $(4.17535139757362e-09))
LANES(exp13<>, $(3.2118087673643227e-10))

// exp a = 2^(k−1)·2 exp r, with k the integer nearest a/ln 2 and |r| ≤ ½ ln 2. Splitting off the 2 keeps
// the power of two representable for every k, and lets the last product overflow by itself.
TEXT ·fastExp(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	PREFIX
	VMOVUPD expLeast<>(SB), Y8
	VMOVUPD expMost<>(SB), Y9
	VMOVUPD rounder<>(SB), Y10
	EIGHTS(8, loop)
	VBROADCASTSD X8, Z8
	VBROADCASTSD X9, Z9
	VBROADCASTSD X10, Z10
eights:
	VMOVUPD (SI)(AX*8), Z1
	VCMPPD $5, Z8, Z1, K1 // lanes that do not underflow
	VMAXPD Z1, Z8, Z1
	VMINPD Z1, Z9, Z1
	VMOVAPD Z10, Z2
	VFMADD231PD.BCST log2e<>(SB), Z1, Z2
	VSUBPD Z10, Z2, Z3
	VFNMADD231PD.BCST ln2High<>(SB), Z3, Z1
	VFNMADD231PD.BCST ln2Low<>(SB), Z3, Z1
	VBROADCASTSD exp13<>(SB), Z0
	HORNER8(exp12<>)
	HORNER8(exp11<>)
	HORNER8(exp10<>)
	HORNER8(exp9<>)
	HORNER8(exp8<>)
	HORNER8(exp7<>)
	HORNER8(exp6<>)
	HORNER8(exp5<>)
	HORNER8(exp4<>)
	HORNER8(exp3<>)
	HORNER8(exp2<>)
	HORNER8(exp1<>)
	HORNER8(exp0<>)
	VPADDQ.BCST expBias<>(SB), Z2, Z2
	VPSLLQ.Z $52, Z2, K1, Z2
	VMULPD Z2, Z0, Z0
	VMOVUPD Z0, (DI)(AX*8)
	NEXTEIGHTS(8, finish)
loop:
	VMOVUPD (SI)(AX*8), Y1
	VCMPPD $1, Y8, Y1, Y4 // lanes that underflow
	VMAXPD Y1, Y8, Y1 // in this order, a NaN passes through
	VMINPD Y1, Y9, Y1
	VMOVAPD Y10, Y2
	VFMADD231PD log2e<>(SB), Y1, Y2
	VSUBPD Y10, Y2, Y3 // k
	VFNMADD231PD ln2High<>(SB), Y3, Y1
	VFNMADD231PD ln2Low<>(SB), Y3, Y1 // r
	VMOVUPD exp13<>(SB), Y0
	HORNER(exp12<>)
	HORNER(exp11<>)
	HORNER(exp10<>)
	HORNER(exp9<>)
	HORNER(exp8<>)
	HORNER(exp7<>)
	HORNER(exp6<>)
	HORNER(exp5<>)
	HORNER(exp4<>)
	HORNER(exp3<>)
	HORNER(exp2<>)
	HORNER(exp1<>)
	HORNER(exp0<>)
	VPADDQ expBias<>(SB), Y2, Y2
	VPSLLQ $52, Y2, Y2
	VANDNPD Y2, Y4, Y2
	VMULPD Y2, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	NEXT
finish:
	VZEROUPPER
none:
	MOVQ CX, done+48(FP)
	RET

LANES(leastNormal<>, $0x0010000000000000)
LANES(mostFinite<>, $0x7fefffffffffffff)
LANES(minusInfinity<>, $0xfff0000000000000)
LANES(twoTo54<>, $0x4350000000000000)
LANES(fiftyFour<>, $(54.0))
LANES(rootHalf<>, $0x3fe6a09e667f3bcd)
LANES(toOne<>, $0x00095f619980c433) // the bits of 1 less the bits of √½
LANES(mantissa<>, $0x000fffffffffffff)
LANES(biased<>, $0x43380000000003ff) // rounder + 1023
LANES(log0<>, $(2.0)) // 2/(2k+1)
LANES(log1<>, $(0.6666666666666666))
LANES(log2<>, $(0.4))
LANES(log3<>, $(0.2857142857142857))
LANES(log4<>, $(0.2222222222222222))
LANES(log5<>, $(0.18181818181818182))
LANES(log6<>, $(0.15384615384615385))
LANES(log7<>, $(0.13333333333333333))
LANES(log8<>, $(0.11764705882352941))
LANES(log9<>, $(0.10526315789473684))
LANES(log10<>, $(0.09523809523809523))

// ln a = k ln 2 + 2 atanh s, with a = 2^k·m, √½ ≤ m < √2 and s = (m−1)/(m+1).
TEXT ·fastLog(SB), NOSPLIT, $0-56
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	PREFIX
	VXORPD Y8, Y8, Y8
	VMOVUPD one<>(SB), Y9
loop:
	VMOVUPD (SI)(AX*8), Y1
	VCMPPD $0, Y8, Y1, Y4
	VANDPD minusInfinity<>(SB), Y4, Y4 // where a is 0
	VCMPPD $9, Y8, Y1, Y5 // not at least: all ones, which is a NaN
	VCMPPD $14, mostFinite<>(SB), Y1, Y6
	VANDPD Y1, Y6, Y6 // where a is infinite
	VORPD Y4, Y5, Y4
	VORPD Y4, Y6, Y4 // to add to the result
	VCMPPD $1, leastNormal<>(SB), Y1, Y7 // a subnormal is first made normal
	VBLENDVPD Y7, twoTo54<>(SB), Y9, Y5
	VMULPD Y5, Y1, Y1
	VANDPD fiftyFour<>(SB), Y7, Y7
	VPADDQ toOne<>(SB), Y1, Y1
	VPSRLQ $52, Y1, Y3
	VPOR rounder<>(SB), Y3, Y3
	VSUBPD biased<>(SB), Y3, Y3
	VSUBPD Y7, Y3, Y3 // k
	VPAND mantissa<>(SB), Y1, Y1
	VPADDQ rootHalf<>(SB), Y1, Y1 // m
	VSUBPD one<>(SB), Y1, Y2
	VADDPD one<>(SB), Y1, Y1
	VDIVPD Y1, Y2, Y2 // s
	VMULPD Y2, Y2, Y1
	VMOVUPD log10<>(SB), Y0
	HORNER(log9<>)
	HORNER(log8<>)
	HORNER(log7<>)
	HORNER(log6<>)
	HORNER(log5<>)
	HORNER(log4<>)
	HORNER(log3<>)
	HORNER(log2<>)
	HORNER(log1<>)
	HORNER(log0<>)
	VMULPD Y2, Y0, Y0
	VFMADD231PD ln2Low<>(SB), Y3, Y0
	VFMADD231PD ln2High<>(SB), Y3, Y0
	VADDPD Y4, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	NEXT
	VZEROUPPER
none:
	MOVQ CX, done+48(FP)
	RET

LANES(magnitude<>, $0x7fffffffffffffff)
LANES(mostAngle<>, $(1e13))
LANES(overPi<>, $(0.3183098861837907))
LANES(piHigh<>, $(3.141592653589793))
LANES(piMiddle<>, $(1.2246467991473532e-16))
LANES(piLow<>, $(-2.9947698097183397e-33))
LANES(sin1<>, $(-0.16666666666666666)) // (−1)^k/(2k+1)!
LANES(sin2<>, $(0.008333333333333333))
LANES(sin3<>, $(-0.0001984126984126984))
LANES(sin4<>, $(2.7557319223985893e-06))
LANES(sin5<>, $(-2.505210838544172e-08))
LANES(sin6<>, $(1.6059043836821613e-10))
LANES(sin7<>, $(-7.647163731819816e-13))
LANES(sin8<>, $(2.8114572543455206e-15))
LANES(sin9<>, $(-8.22063524662433e-18))
LANES(sin10<>, $(1.9572941063391263e-20))

// sin(a + π·turn) = (−1)^k sin r, with k the integer nearest a/π + turn and r = a − (k − turn)π.
TEXT ·fastSin(SB), NOSPLIT, $0-65
	MOVQ dst_base+0(FP), DI
	MOVQ dst_len+8(FP), CX
	MOVQ a_base+24(FP), SI
	MOVB $0, special+64(FP)
	PREFIX
	VXORPD Y7, Y7, Y7
	VBROADCASTSD turn+48(FP), Y8
	VMOVUPD rounder<>(SB), Y10
loop:
	VMOVUPD (SI)(AX*8), Y4
	VANDPD magnitude<>(SB), Y4, Y5
	VCMPPD $6, mostAngle<>(SB), Y5, Y5 // not at most
	VORPD Y5, Y7, Y7
	VMOVAPD Y8, Y2
	VFMADD231PD overPi<>(SB), Y4, Y2
	VADDPD Y10, Y2, Y2
	VSUBPD Y10, Y2, Y3 // k
	VSUBPD Y8, Y3, Y3
	VFNMADD231PD piHigh<>(SB), Y3, Y4
	VFNMADD231PD piMiddle<>(SB), Y3, Y4
	VFNMADD231PD piLow<>(SB), Y3, Y4 // r
	VMULPD Y4, Y4, Y1
	VMOVUPD sin10<>(SB), Y0
	HORNER(sin9<>)
	HORNER(sin8<>)
	HORNER(sin7<>)
	HORNER(sin6<>)
	HORNER(sin5<>)
	HORNER(sin4<>)
	HORNER(sin3<>)
	HORNER(sin2<>)
	HORNER(sin1<>)
	VMULPD Y1, Y0, Y0
	VFMADD213PD Y4, Y4, Y0
	VPSLLQ $63, Y2, Y2
	VXORPD Y2, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	NEXT
	VPTEST Y7, Y7
	SETNE special+64(FP)
	VZEROUPPER
none:
	MOVQ CX, done+56(FP)
	RET
