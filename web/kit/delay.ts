/** The counters of an inbound video stream from which its delay is worked out. They count up from its start. */
interface Counters {
  buffered: number;
  decoding: number;
  frames: number;
}

/** Estimates how long a picture takes from the relay to the screen, from a connection's statistics. */
export class DelayMeter {
  /** It is undefined until a frame has been decoded. */
  seconds: number | undefined;
  #before: Counters = { buffered: 0, decoding: 0, frames: 0 };

  /** The delay is half the round trip, plus the mean time that the latest frames waited in the buffer and were decoded. */
  read(stats: RTCStatsReport): void {
    let now = this.#before;
    let roundTrip = 0;
    stats.forEach((report: RTCInboundRtpStreamStats & RTCIceCandidatePairStats) => {
      if (report.type === "candidate-pair" && report.nominated) roundTrip = report.currentRoundTripTime ?? 0;
      if (report.type !== "inbound-rtp" || report.kind !== "video") return;
      const { jitterBufferDelay = 0, totalDecodeTime = 0, framesDecoded = 0 } = report;
      now = { buffered: jitterBufferDelay, decoding: totalDecodeTime, frames: framesDecoded };
    });
    const before = this.#before;
    if (now.frames <= before.frames) return;
    const spent = now.buffered - before.buffered + now.decoding - before.decoding;
    this.seconds = roundTrip / 2 + spent / (now.frames - before.frames);
    this.#before = now;
  }
}
