//go:build !purego

#include "go_asm.h"
#include "textflag.h"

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
#define ONE_IF_NO_RANK Y15

// DI points to the dealer. BX is the first of the four positions that one pass of the loop works on, and DX is 32 times that.
#define WIDE (Dealer_vector+vectorState_wide)
#define OUTCOMES (Dealer_vector+vectorState_outcomes)

// CARD is the nth card from each of the four positions on, in all eight shoes of the batch that is being judged.
#define CARD(n) (Dealer_shoes+n*const_abreast)(DI)(BX*8)

// PLACE loads a shoe's random position for the nth step into a register. CARD_AT is the card that lies there.
#define PLACE(n, shoe, position) MOVWLZX (Dealer_places+2*(shoe*const_room+n))(DI)(BX*2), position
#define CARD_AT(shoe, position) (WIDE+4*shoe)(DI)(position*8)

// INSERT is the nth of the four steps of the shuffle, for all eight shoes. It moves the cards at the random positions to the
// end. The new card goes in afterwards, because its position can be the end itself.
#define INSERT(n) \
	PLACE(n, 0, R8);                        \
	PLACE(n, 1, R9);                        \
	PLACE(n, 2, R10);                       \
	PLACE(n, 3, R11);                       \
	PLACE(n, 4, R12);                       \
	PLACE(n, 5, R13);                       \
	PLACE(n, 6, R14);                       \
	PLACE(n, 7, SI);                        \
	VMOVD   CARD_AT(0, R8), X8;             \
	VPINSRD $1, CARD_AT(1, R9), X8, X8;     \
	VPINSRD $2, CARD_AT(2, R10), X8, X8;    \
	VPINSRD $3, CARD_AT(3, R11), X8, X8;    \
	VMOVDQU X8, (WIDE+32*n)(DI)(DX*1);      \
	VMOVD   CARD_AT(4, R12), X8;            \
	VPINSRD $1, CARD_AT(5, R13), X8, X8;    \
	VPINSRD $2, CARD_AT(6, R14), X8, X8;    \
	VPINSRD $3, CARD_AT(7, SI), X8, X8;     \
	VMOVDQU X8, (WIDE+32*n+16)(DI)(DX*1);   \
	MOVBLZX (Dealer_decks+n)(DI)(BX*1), AX; \
	MOVL    AX, CARD_AT(0, R8);             \
	MOVL    AX, CARD_AT(1, R9);             \
	MOVL    AX, CARD_AT(2, R10);            \
	MOVL    AX, CARD_AT(3, R11);            \
	MOVL    AX, CARD_AT(4, R12);            \
	MOVL    AX, CARD_AT(5, R13);            \
	MOVL    AX, CARD_AT(6, R14);            \
	MOVL    AX, CARD_AT(7, SI)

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

// PAIR_OF is pairOf in rules.go. A comparison gives -1 where it holds, so subtracting it adds 1.
#define PAIR_OF(differs, pair) \
	VPSHUFB  differs, ONE_IF_NO_RANK, pair; \
	VPCMPEQB ZERO, differs, differs;        \
	VPSUBB   differs, pair, pair

// func shuffleAndJudgeAVX2(d *Dealer)
TEXT ·shuffleAndJudgeAVX2(SB), NOSPLIT, $96-8
// These constants, each one byte repeated 32 times, are kept on the stack because there are too few registers.
#define TENS 0(SP)
#define PLAYERS_THIRD 32(SP)
#define BANKERS_THIRD 64(SP)

	MOVQ d+0(FP), DI
	MOVQ Dealer_rules(DI), AX
	MOVQ Dealer_size(DI), CX
	FILL(10, TENS)
	FILL(const_playerDrew>>8, PLAYERS_THIRD)
	FILL(const_bankerDrew>>8, BANKERS_THIRD)
	VBROADCASTI128 rules_value(AX), VALUE_OF
	VBROADCASTI128 rules_bit(AX), BIT_OF
	VBROADCASTI128 rules_playerDraws(AX), PLAYER_DRAWS
	VBROADCASTI128 rules_bankerDrawsAlone(AX), DRAWS_ALONE
	VBROADCASTI128 rules_bankerDrawsAfter(AX), DRAWS_AFTER
	VBROADCASTI128 rules_oneIfNoRank(AX), ONE_IF_NO_RANK
	VPXOR          ZERO, ZERO, ZERO
	XORQ           BX, BX
	XORQ           DX, DX

pass:
	INSERT(0)

	// Find the pairs from the bits in which the first four cards differ. HIGH collects the high byte of each outcome.
	VMOVDQU CARD(0), PLAYER
	VMOVDQU CARD(1), BANKER
	VMOVDQU CARD(2), Y2
	VMOVDQU CARD(3), Y3
	VPXOR   PLAYER, Y2, Y4
	VPXOR   BANKER, Y3, Y5
	VPXOR   PLAYER, BANKER, HIGH
	VPOR    Y4, HIGH, HIGH
	VPOR    Y5, HIGH, HIGH
	VPSHUFB HIGH, ONE_IF_NO_RANK, HIGH
	PAIR_OF(Y5, Y6)
	VPSLLW  $2, HIGH, HIGH
	VPOR    Y6, HIGH, HIGH
	PAIR_OF(Y4, Y6)
	VPSLLW  $2, HIGH, HIGH
	VPOR    Y6, HIGH, HIGH

	INSERT(1)

	// Add up each hand's first two cards.
	VPSHUFB PLAYER, VALUE_OF, PLAYER
	VPSHUFB BANKER, VALUE_OF, BANKER
	VPSHUFB Y2, VALUE_OF, Y2
	VPSHUFB Y3, VALUE_OF, Y3
	ADD_TO_TOTAL(Y2, PLAYER)
	ADD_TO_TOTAL(Y3, BANKER)

	INSERT(2)

	// Decide who stands. A byte of PLAYER_STANDS or BANKER_STANDS is 0xff if that hand takes no third card.
	VPSHUFB  CARD(4), VALUE_OF, FIFTH
	VPSHUFB  CARD(5), VALUE_OF, SIXTH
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

	INSERT(3)

	// Add the third cards. Banker gets the fifth card if Player stands, and otherwise the sixth.
	VPBLENDVB PLAYER_STANDS, FIFTH, SIXTH, SIXTH
	VPANDN    FIFTH, PLAYER_STANDS, FIFTH
	VPANDN    SIXTH, BANKER_STANDS, SIXTH
	ADD_TO_TOTAL(FIFTH, PLAYER)
	ADD_TO_TOTAL(SIXTH, BANKER)
	VPANDN    PLAYERS_THIRD, PLAYER_STANDS, Y2
	VPANDN    BANKERS_THIRD, BANKER_STANDS, Y3
	VPADDB    Y2, HIGH, HIGH
	VPADDB    Y3, HIGH, HIGH

	// Interleave the low and high bytes into outcomes. AVX2 does that within each 128-bit half, so store the halves one by one.
	VPSLLW       $const_playerShift, PLAYER, PLAYER
	VPOR         BANKER, PLAYER, Y0
	VPUNPCKLBW   HIGH, Y0, Y2
	VPUNPCKHBW   HIGH, Y0, Y3
	LEAQ         (BX)(BX*1), AX
	VMOVDQU      X2, (OUTCOMES+0)(DI)(AX*8)
	VMOVDQU      X3, (OUTCOMES+16)(DI)(AX*8)
	VEXTRACTI128 $1, Y2, (OUTCOMES+32)(DI)(AX*8)
	VEXTRACTI128 $1, Y3, (OUTCOMES+48)(DI)(AX*8)

	ADDQ $(4*32), DX
	ADDQ $4, BX
	CMPQ BX, CX
	JB   pass
	VZEROUPPER
	RET

// func narrowAVX2(shoes *[room][abreast]face, wide *[room][abreast]uint32, size uint)
TEXT ·narrowAVX2(SB), NOSPLIT, $0-24
	MOVQ shoes+0(FP), DI
	MOVQ wide+8(FP), SI
	MOVQ size+16(FP), CX

	// Packing works within each 128-bit half. Y2 has the order that puts the groups of four cards right again.
	MOVQ      $0x0703060205010400, AX
	VMOVQ     AX, X2
	VPMOVZXBD X2, Y2

narrow:
	VMOVDQU   0(SI), Y0
	VMOVDQU   64(SI), Y1
	VPACKUSDW 32(SI), Y0, Y0
	VPACKUSDW 96(SI), Y1, Y1
	VPACKUSWB Y1, Y0, Y0
	VPERMD    Y0, Y2, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $128, SI
	ADDQ      $32, DI
	SUBQ      $4, CX
	JG        narrow
	VZEROUPPER
	RET
