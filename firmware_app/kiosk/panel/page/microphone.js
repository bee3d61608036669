// The browser's microphone. It stays open briefly after a question, so the next loses no word.
const LINGER_MS = 30_000;
let opening, closing;

export async function openMicrophone(onBlock) {
  clearTimeout(closing);
  opening ??= open(onBlock);
  try {
    return (await opening).context.sampleRate;
  } catch (error) {
    opening = undefined;
    throw error;
  }
}

export function closeMicrophoneSoon() {
  clearTimeout(closing);
  closing = setTimeout(async () => {
    const opened = opening;
    opening = undefined;
    const { stream, context } = (await opened) ?? {};
    stream?.getTracks().forEach((track) => track.stop());
    context?.close();
  }, LINGER_MS);
}

async function open(onBlock) {
  // The recogniser does better on sound that the browser has not cleaned.
  const audio = { echoCancellation: false, noiseSuppression: false };
  const stream = await navigator.mediaDevices.getUserMedia({ audio });
  const context = new AudioContext();
  await context.audioWorklet.addModule("capture.js");
  const options = { channelCount: 1, channelCountMode: "explicit", numberOfOutputs: 0 };
  const capture = new AudioWorkletNode(context, "capture", options);
  capture.port.onmessage = ({ data }) => onBlock(data);
  context.createMediaStreamSource(stream).connect(capture);
  return { stream, context };
}
