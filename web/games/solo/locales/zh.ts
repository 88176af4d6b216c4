import type { en } from "./en.ts";

export const zh: typeof en = {
  title: "单人百家乐",
  ownPace: "节奏由您掌握",
  selectedBet: "所选注项",
  allBets: "全部",
  controls: {
    deal: "发牌",
    rebet: "重复",
    double: "全部投注加倍",
    clear: "清除全部投注",
    "double-one": "所选注项加倍",
    "remove-one": "清除所选注项",
    shuffle: "洗牌",
  },

  moves: { shuffle: "洗牌", seed: "您自己的种子", pick: "翻牌" },

  bonusTitle: "奖池奖励游戏",
  pickHint: "逐张翻牌，直到出现三张同花色的牌，即可赢得该花色的奖池。",
  drawnNote: "奖池等级在奖励游戏开始时已抽定，您的选择只是揭晓结果。",
  faceDown: (position) => `第 ${position} 张牌，牌面朝下`,
  matches: (suit, count) => `${suit}，${count}/3`,
  levelWon: (suit) => `赢得${suit}奖池`,
  playOn: "继续游戏",

  notDisclosed: "本靴仍在进行中，结束后才会公开其种子。“洗牌”可立即结束本靴。",
  seed: {
    title: "您自己的种子",
    about:
      "您输入的任何文字都会混入您的下一靴牌。牌桌已事先锁定那一靴的种子，因此不可能自行挑选牌序。一个种子只用于一靴。",
    random: "随机",
    saveAndShuffle: "保存并洗牌",
    saved: "您的下一靴将使用此种子。",
    keptShoe: "这是一靴新牌，且已混入您的种子，因此予以保留。",
    removed: "您的下一靴将不使用您的种子。",
  },

  refusals: {
    wrong_round: "您已在另一个窗口继续游戏，请重试。",
    too_many_actions: "请先玩一局再洗牌。",
    bonus_first: "请先完成奖池奖励游戏。",
    no_bonus: "本次奖励游戏已结束。",
    already_turned: "这张牌已经翻开。",
    bad_seed: "种子最多 64 个可见字符。",
  },

  help: {
    placing: "先选筹码，点按任意投注区，再按“发牌”。没有时间限制。发牌前不会扣除任何投注，没有投注也不会发牌。",
    controls:
      "“重复”摆出您上一局的投注。×2 用于加倍，✕ 用于清除，可作用于全部投注或所选注项，即您最后点按或从列表中选出的注项。",
    shoe: "这靴牌只属于您，下次来时仍会保留。两局之间可用“洗牌”换新。新的一靴会清空路单及其统计。",
    withoutJackpot: "累积奖池另计。",
    bonus: (stake) =>
      `任何一局派彩后都可能随机触发奖励游戏，概率为该局总投注额除以 ${stake}。届时有十二张牌，每种花色三张，逐张翻开直到出现三张同花色，即赢得该花色的奖池。任何投注额都可能赢得任何等级。`,
    drawn: "等级在奖励游戏开始时按下表的概率抽定。您的选择只是揭晓结果，选哪张牌都没有区别。",
    level: "等级",
    share: "占奖励游戏的比例",
    start: "起始金额",
    funding: (share, added) =>
      `赌场把每笔投注的 ${share} 平均注入各奖池，并在奖池被赢走后重新垫入起始金额。长期来看，奖池使每个注项的返还率增加 ${added}。`,
    ending:
      "累积奖池关闭后不会再开始新的奖励游戏，已开始的仍会派奖。奖池金额将保留至重新开启，除非娱乐场留存记录后将其转出；转出的金额不能再赢取。",
    race: "所有单人百家乐玩家共享这些奖池。您赢得的是第三张牌翻开那一刻的奖池金额，如果别人刚刚赢走，您得到的就是重置后的金额。未完成的奖励游戏会一直等您，系统绝不会代您翻牌。",
  },
};
