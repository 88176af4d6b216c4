//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define ROTATE(bits, v, spare) \
	VPSRLQ $(64-bits), v, spare; \
	VPSLLQ $bits, v, v;          \
	VPOR   spare, v, v

// func drawPlacesAVX2(random *generator, places *[room]uint16, size uint, b *bounds)
TEXT ·drawPlacesAVX2(SB), NOSPLIT, $0-32
	MOVQ random+0(FP), AX
	MOVQ places+8(FP), DI
	MOVQ size+16(FP), CX
	MOVQ b+24(FP), SI
	XORQ BX, BX
	VMOVDQU 0(AX), Y0
	VMOVDQU 32(AX), Y1
	VMOVDQU 64(AX), Y2
	VMOVDQU 96(AX), Y3

draw:
	// Advance the four generators by one step, which leaves 256 random bits in Y4.
	VPADDQ Y0, Y3, Y4
	ROTATE(23, Y4, Y5)
	VPADDQ Y0, Y4, Y4
	VPSLLQ $17, Y1, Y6
	VPXOR  Y0, Y2, Y2
	VPXOR  Y1, Y3, Y3
	VPXOR  Y2, Y1, Y1
	VPXOR  Y3, Y0, Y0
	VPXOR  Y6, Y2, Y2
	ROTATE(45, Y3, Y5)

	// Draw the whole group again if the low half of any product is below its floor.
	VMOVDQU  bounds_choices(SI)(BX*2), Y7
	VMOVDQU  bounds_floor(SI)(BX*2), Y8
	VPMULLW  Y7, Y4, Y5
	VPSUBUSW Y5, Y8, Y5
	VPTEST   Y5, Y5
	JNZ      draw

	VPMULHUW Y7, Y4, Y4
	VMOVDQU  Y4, (DI)(BX*2)
	ADDQ     $const_groupSize, BX
	CMPQ     BX, CX
	JB       draw

	VMOVDQU Y0, 0(AX)
	VMOVDQU Y1, 32(AX)
	VMOVDQU Y2, 64(AX)
	VMOVDQU Y3, 96(AX)
	VZEROUPPER
	RET

#define PLAYER Y0
#define BANKER Y1
#define FIFTH Y2
#define SIXTH Y3
#define BIT Y4
#define PLAYER_STANDS Y5
#define BANKER_STANDS Y6
#define HIGH Y7
#define SPARE Y8
#define VALUE_OF Y9
#define BIT_OF Y10
#define PLAYER_DRAWS Y11
#define DRAWS_ALONE Y12
#define DRAWS_AFTER Y13
#define ZERO Y14

// FILL stores 32 copies of a byte.
#define FILL(byte, to) \
	MOVL         $(byte), DX; \
	VMOVD        DX, X0;      \
	VPBROADCASTB X0, Y0;      \
	VMOVDQU      Y0, to

// ADD_TO_TOTAL adds modulo 10. If the sum is below 10, subtracting 10 wraps around, and the unsigned minimum keeps the sum.
#define ADD_TO_TOTAL(value, total) \
	VPADDB  value, total, total; \
	VPSUBB  TENS, total, SPARE;  \
	VPMINUB SPARE, total, total

// FLAG_IF_ZERO replaces each zero byte of v with flag, and every other byte with 0.
#define FLAG_IF_ZERO(v, flag) \
	VPCMPEQB ZERO, v, v; \
	VPAND    flag, v, v

// func judgeShoeAVX2(r *rules, shoe *[room]face, outcomes *[room]Outcome, lastStart uint)
TEXT ·judgeShoeAVX2(SB), NOSPLIT, $192-32
// These constants, each one byte repeated 32 times, are kept on the stack because there are too few registers.
#define TENS 0(SP)
#define RANK_BITS 32(SP)
#define PLAYER_PAIR 64(SP)
#define BANKER_PAIR 96(SP)
#define PERFECT_PAIR 128(SP)
#define THIRD_CARD 160(SP)

	MOVQ r+0(FP), AX
	MOVQ shoe+8(FP), SI
	MOVQ outcomes+16(FP), DI
	MOVQ lastStart+24(FP), CX
	XORQ BX, BX
	FILL(10, TENS)
	FILL(const_rankBits, RANK_BITS)
	FILL(const_playerPair>>8, PLAYER_PAIR)
	FILL(const_bankerPair>>8, BANKER_PAIR)
	FILL(const_perfectPair>>8, PERFECT_PAIR)
	FILL(const_thirdCard>>8, THIRD_CARD)
	VBROADCASTI128 rules_value(AX), VALUE_OF
	VBROADCASTI128 rules_bit(AX), BIT_OF
	VBROADCASTI128 rules_playerDraws(AX), PLAYER_DRAWS
	VBROADCASTI128 rules_bankerDrawsAlone(AX), DRAWS_ALONE
	VBROADCASTI128 rules_bankerDrawsAfter(AX), DRAWS_AFTER
	VPXOR ZERO, ZERO, ZERO

judge:
	// Find the pairs from the XOR of each hand's first two cards. HIGH collects the high byte of each outcome.
	VMOVDQU 0(SI)(BX*1), PLAYER
	VMOVDQU 1(SI)(BX*1), BANKER
	VMOVDQU 2(SI)(BX*1), Y2
	VMOVDQU 3(SI)(BX*1), Y3
	VPXOR   PLAYER, Y2, Y4
	VPXOR   BANKER, Y3, Y5
	VPMINUB Y4, Y5, HIGH
	VPAND   RANK_BITS, Y4, Y4
	VPAND   RANK_BITS, Y5, Y5
	FLAG_IF_ZERO(HIGH, PERFECT_PAIR)
	FLAG_IF_ZERO(Y4, PLAYER_PAIR)
	FLAG_IF_ZERO(Y5, BANKER_PAIR)
	VPOR    Y4, HIGH, HIGH
	VPOR    Y5, HIGH, HIGH

	// Add up each hand's first two cards.
	VPSHUFB PLAYER, VALUE_OF, PLAYER
	VPSHUFB BANKER, VALUE_OF, BANKER
	VPSHUFB Y2, VALUE_OF, Y2
	VPSHUFB Y3, VALUE_OF, Y3
	ADD_TO_TOTAL(Y2, PLAYER)
	ADD_TO_TOTAL(Y3, BANKER)

	// Decide who stands. A byte of PLAYER_STANDS or BANKER_STANDS is 0xff if that hand takes no third card.
	VPSHUFB  4(SI)(BX*1), VALUE_OF, FIFTH
	VPSHUFB  5(SI)(BX*1), VALUE_OF, SIXTH
	VPSHUFB  BANKER, BIT_OF, BIT
	VPSHUFB  PLAYER, PLAYER_DRAWS, PLAYER_STANDS
	VPAND    BIT, PLAYER_STANDS, PLAYER_STANDS
	VPCMPEQB ZERO, PLAYER_STANDS, PLAYER_STANDS
	VPSHUFB  FIFTH, DRAWS_AFTER, SPARE
	VPANDN   SPARE, PLAYER_STANDS, SPARE
	VPSHUFB  PLAYER, DRAWS_ALONE, BANKER_STANDS
	VPOR     SPARE, BANKER_STANDS, BANKER_STANDS
	VPAND    BIT, BANKER_STANDS, BANKER_STANDS
	VPCMPEQB ZERO, BANKER_STANDS, BANKER_STANDS

	// Add the third cards. Banker gets the fifth card if Player stands, and otherwise the sixth.
	VPBLENDVB PLAYER_STANDS, FIFTH, SIXTH, SIXTH
	VPANDN    FIFTH, PLAYER_STANDS, FIFTH
	VPANDN    SIXTH, BANKER_STANDS, SIXTH
	ADD_TO_TOTAL(FIFTH, PLAYER)
	ADD_TO_TOTAL(SIXTH, BANKER)
	VPANDN    THIRD_CARD, PLAYER_STANDS, Y2
	VPANDN    THIRD_CARD, BANKER_STANDS, Y3
	VPADDB    Y2, HIGH, HIGH
	VPADDB    Y3, HIGH, HIGH

	// Interleave the low and high bytes into outcomes. AVX2 does that within each 128-bit half, so reorder the halves afterwards.
	VPSLLW     $const_playerShift, PLAYER, PLAYER
	VPOR       BANKER, PLAYER, Y0
	VPUNPCKLBW HIGH, Y0, Y2
	VPUNPCKHBW HIGH, Y0, Y3
	VPERM2I128 $0x20, Y3, Y2, Y0
	VPERM2I128 $0x31, Y3, Y2, Y1
	VMOVDQU    Y0, (DI)(BX*2)
	VMOVDQU    Y1, 32(DI)(BX*2)

	ADDQ $32, BX
	CMPQ BX, CX
	JBE  judge
	VZEROUPPER
	RET
