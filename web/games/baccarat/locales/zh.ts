import type { en } from "./en.ts";

export const zh: typeof en = {
  title: "百家乐",
  noCommissionTitle: "免佣百家乐",
  studioTitle: "真人百家乐",
  procedures: { squeeze: "咪牌百家乐", "six-scanner": "六牌先发百家乐" },
  faceDown: "牌面朝下",
  squeezing: { player: "闲家咪牌", banker: "庄家咪牌" },
  takenBack: "已撤回：",
  takenBackCall: "荷官撤回了一张牌。",
  bets: {
    player: "闲",
    banker: "庄",
    tie: "和",
    "player-pair": "闲对",
    "banker-pair": "庄对",
    "either-pair": "任意对子",
    "perfect-pair": "完美对子",
    big: "大",
    small: "小",
    "super-6": "超级六",
  },
  egalite: "点数和",
  egaliteNote: "恰好以该点数开和",
  sixPays: (odds) => `（6 点赔 ${odds}）`,
  natural: "天牌",

  phases: {
    waiting: "即将开始",
    shuffling: "正在洗牌",
    ready: "新一靴",
    betting: "请下注",
    accepting: "停止下注",
    dealing: "停止下注",
    paid: "结算",
    void: "本局作废",
  },
  waitingForDealer: "等待荷官",
  draws: { player: "闲家补牌", banker: "庄家补牌" },
  wins: { player: "闲赢", banker: "庄赢" },
  winsBy: (wins, high, low) => `${wins}，${high} 比 ${low}`,
  tieAt: (total) => `${total} 点和`,
  burnt: (cards) => `销牌 ${cards} 张`,
  cutCardCall: "切牌已出，这是本靴最后一局。",
  lastRound: "本靴最后一局",
  shoeAndRound: (shoe, round) => `第 ${shoe} 靴 · 第 ${round} 局`,
  sideBetsUntil: (round) => `边注开放至第 ${round} 局`,
  sideBetsClosed: "边注已关闭",
  discarded: "已弃牌：",
  winners: (count, amount) => `${count} 人获胜 · ${amount}`,
  topWinners: "赢家榜",
  opposite_bets: (bets) => `同一局不能同时投注“${bets.join("”与“")}”。`,
  noWin: "本局未中。",
  leftOut: (bets) => `以下注项已关闭，未重复：${bets}。`,

  cardsAgree: (cards) => `整靴牌与其种子一致，共 ${cards} 张。`,
  notDisclosed: "本靴仍在进行中。换下一靴时才会公开其种子。",

  refusals: {
    side_bets_closed: "本局不接受边注。",
  },

  help: {
    aimTitle: "游戏目标",
    aim: "每局发两手牌，分别称为闲和庄。您可以投注更接近 9 点的一方，也可以投注和局。",
    values: "A 算 1 点，2 至 9 按牌面计点，10 和 J、Q、K 算 0 点。一手牌的点数是总和的个位数，例如 7 加 8 是 5 点。",

    playTitle: "下注",
    placing: (seconds) =>
      `先选筹码，再点按任意投注区。下注时间为 ${seconds} 秒，每笔投注一经放下即生效。任何一局都可以不参加。闲、庄、和以外的注项都是边注，无需先下主注。`,
    controls: "“撤销”取消您的上一步操作，长按可清除全部投注。“加倍”使全部投注加倍。“重复”加上您在本桌上一局的投注。",
    sideBetsUntil: (round) => `每靴的边注接受到第 ${round} 局（含）为止。`,

    drawingTitle: "补牌规则",
    drawing: [
      "每手先发两张牌。任何一方为 8 点或 9 点（天牌）时，双方都不补牌。",
      "否则，闲家 0–5 点补牌，6–7 点不补。闲家未补牌时，庄家 0–5 点补牌。闲家补牌后，庄家是否补牌取决于那张牌的点数：",
    ],
    bankerHas: "庄家点数",
    drawsOn: "闲家第三张牌为以下点数时补牌",
    always: "任何点数",
    notEight: "8 以外",
    never: "不补牌",

    winsWhen: {
      player: "闲赢；开和退还投注",
      banker: "庄赢；开和退还投注",
      tie: "双方点数相同",
      "player-pair": "闲家前两张牌牌面相同",
      "banker-pair": "庄家前两张牌牌面相同",
      "either-pair": "任何一方有对子；只赔一次",
      "perfect-pair": "任何一方前两张牌牌面和花色都相同；只赔一次",
      big: "本局共发 5 或 6 张牌",
      small: "本局共发 4 张牌",
      "super-6": "庄以 6 点获胜",
    },
    tieAt: (total) => `双方都是 ${total} 点`,
    returnsNote: "返还率是长期来看全部投注中返还给玩家的比例，按本桌完整的一靴牌精确计算。",

    procedures: {
      squeeze: [
        "规则和赔率与普通百家乐相同。牌面朝下发出，投注人数（而非金额）较多的一方先开牌：第一张直接翻开，第二张慢慢咪开。随后翻开另一方的牌。",
        "该方的第三张牌也会咪开，并且先开。庄家不补牌时，闲家的第三张牌总会咪开。双方人数相同时两边都咪牌，闲家在先。",
      ],
      "six-scanner": [
        "规则和赔率与普通百家乐相同。六张牌牌面朝下发到六个位置：每手两张，另各备一张用于补牌。每手只从自己的位置补牌。",
        "用不到的第三张牌不会亮出，不计入大小，并作为下一局最先发出的牌。一靴结束时则弃掉。",
      ],
    },

    shoeTitle: "牌靴",
    decks: (decks) => `牌靴中有 ${decks} 副牌，每副 52 张。`,
    cutCardAt: (cards) => `切牌插在距末尾 ${cards} 张处。`,
    cutCardByDealer: "荷官把切牌插在靠近末尾处。",
    cutCard: "切牌出现的那一局是最后一局，之后换上全部的牌并重新洗牌。",
    burn: "每靴的第一张牌会亮出，再按其点数销掉相应张数的牌，牌面朝下。10 和 J、Q、K 销十张。",

    fairnessTitle: "洗牌",
    fairness:
      "每次洗牌都由一个保密的种子决定。其指纹（SHA-256）提前一靴公布，种子本身在该靴结束后公开。因此下注后牌序若被改动，必然会被发现。",
    thisCommitment: "本靴的指纹",
    nextCommitment: "下一靴的指纹",
    lastCommitment: "上一靴的指纹",
    lastDisclosure: "该指纹对应的原文",
  },
};
