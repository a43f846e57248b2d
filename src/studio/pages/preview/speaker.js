// Plays the kiosk's sound as it comes.

const RATE = 48_000;

/** In seconds: how far ahead sound is kept against an uneven link, and the most that it may lag. */
const LEAD = 0.06;
const MOST_LAG = 0.3;

export class Speaker {
	/** @type {AudioContext | undefined} */
	#context;
	#nextFrame = 0;

	/** Browsers allow this only from a click or a key. */
	wake() {
		this.#context ??= new AudioContext({ sampleRate: RATE });
		this.#context.resume();
	}

	get isAwake() {
		return this.#context !== undefined;
	}

	/** @param {DataView} samples 16-bit stereo. */
	play(samples) {
		const context = this.#context;
		if (context?.state !== 'running') return;
		const lag = this.#nextFrame / RATE - context.currentTime;
		if (lag > MOST_LAG) return;
		if (lag <= 0) this.#nextFrame = Math.ceil((context.currentTime + LEAD) * RATE);

		const buffer = context.createBuffer(2, samples.byteLength / 4, RATE);
		for (const channel of [0, 1]) {
			const levels = buffer.getChannelData(channel);
			for (let i = 0; i < levels.length; i++)
				levels[i] = samples.getInt16(4 * i + 2 * channel, true) / 0x8000;
		}
		const source = new AudioBufferSourceNode(context, { buffer });
		source.connect(context.destination);
		source.start(this.#nextFrame / RATE);
		this.#nextFrame += buffer.length;
	}
}
