// The real video programs that scripts/video-tools installs.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "./fixtures.ts";
import { findProgram } from "./programs.ts";

export const recording = `
[recording]
folder = "recordings"
keep_free_gigabytes = 0
players_see_clips = true
`;

function tool(name) {
  const path = findProgram(name);
  test.skip(!path && !process.env.CI, `${name} is not installed: run scripts/video-tools`);
  return path;
}

/** Has ffprobe decode a file, and returns the number of frames by codec. */
export function probe(file) {
  const flags = "-v error -count_frames -show_entries stream=codec_name,nb_read_frames -of csv=p=0".split(" ");
  const lines = execFileSync(tool("ffprobe"), [...flags, file], { encoding: "utf8" }).trim();
  return Object.fromEntries(lines.split("\n").map((line) => [line.split(",")[0], Number(line.split(",")[1])]));
}

/** Sends H.264 and a tone to the studio's main camera. The picture gets brighter by four steps a second. */
export function publishWithFFmpeg(casino, token) {
  const flags = `-v error -nostdin -re -f lavfi -i color=size=320x180:rate=10,geq=lum=16+4*T:cb=128:cr=128 -f lavfi -i sine
    -t 55 -c:v libx264 -profile:v baseline -pix_fmt yuv420p -tune zerolatency -g 10 -c:a libopus -ar 48000 -ac 2 -f whip`;
  const address = `${casino.url}/api/v1/tables/studio/cameras/main/whip`;
  return casino.startHelper(tool("ffmpeg"), [...flags.split(/\s+/), "-authorization", token, address]);
}

async function freeAddress() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  server.close();
  return `127.0.0.1:${port}`;
}

/** Starts the server, and a MediaMTX on loopback that otherwise has the settings of the compose file. */
export async function startWithMediaMTX(casino, settings) {
  const program = tool("mediamtx");
  const [webrtc, api] = await Promise.all([freeAddress(), freeAddress()]);
  await casino.start(`[video]\nmediamtx_url = "http://${webrtc}"\nmediamtx_api_url = "http://${api}"\n${settings}`);
  casino.otherOrigins.push(`http://${webrtc}`);
  const env = {
    MTX_AUTHHTTPADDRESS: `${casino.url}/api/v1/mediamtx/auth`,
    MTX_APIADDRESS: api,
    MTX_WEBRTCADDRESS: webrtc,
    MTX_WEBRTCLOCALUDPADDRESS: webrtc,
    MTX_PATHDEFAULTS_RECORDPATH: `${casino.file("recordings")}/%path/%Y-%m-%d/%s-%f`,
  };
  const { stdout } = casino.startHelper(program, [join(import.meta.dirname, "../deploy/cluster/mediamtx.yml")], {
    env,
  });
  await new Promise((ready) => stdout.on("data", (line) => String(line).includes("[API] listener opened") && ready()));
}
