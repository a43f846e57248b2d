// The link to one running kiosk: its stream of messages, and the orders that go back.

import { ApiError, pause, post } from '../api.js';
import { Observable } from '../observable.js';

/** @import { Region, Report } from './preview' */

/**
 * @typedef {object} Listener
 * @property {() => string[]} greeting The orders that bring a new kiosk to where the last one was.
 * @property {(message: DataView) => Promise<void>} frame
 * @property {(samples: DataView) => void} sound
 * @property {(report: Report) => void} report
 */
/** @typedef {{is: 'starting' | 'playing'} | {is: 'elsewhere' | 'failed', reason: string}} Status */

const HEADER_BYTES = 5;
const FIRST_RETRY = 250;
const LONGEST_RETRY = 8000;

/** The kiosk speaks every few seconds once it has started. */
const SILENCE = 20_000;

/** Cuts a stream's pieces into messages. */
class Messages {
	#bytes = new Uint8Array(0);

	/** @param {Uint8Array} piece */
	*take(piece) {
		const all = new Uint8Array(this.#bytes.length + piece.length);
		all.set(this.#bytes);
		all.set(piece, this.#bytes.length);
		const view = new DataView(all.buffer);
		let at = 0;
		while (at + HEADER_BYTES <= all.length) {
			const length = view.getUint32(at + 1, true);
			if (at + HEADER_BYTES + length > all.length) break;
			yield {
				kind: String.fromCharCode(all[at]),
				body: new DataView(all.buffer, at + HEADER_BYTES, length),
			};
			at += HEADER_BYTES + length;
		}
		this.#bytes = all.subarray(at);
	}
}

export class Connection {
	status = new Observable(/** @type {Status} */ ({ is: 'starting' }));

	#listener;
	#id = '';
	#stream = new AbortController();
	#isOpen = false;
	#isSending = false;
	#hasFailed = false;
	#seen = 0;
	#inspections = 0;

	/** A function gives its line as it leaves. @type {{line: string | (() => string), topic?: string}[]} */
	#waiting = [];

	/** @type {Map<number, (region?: Region) => void>} */
	#askers = new Map();

	/** @param {Listener} listener */
	constructor(listener) {
		this.#listener = listener;
	}

	/**
	 * It takes the place of a waiting order on the same `topic`.
	 * @param {string | (() => string)} line @param {string} [topic]
	 */
	send(line, topic) {
		if (!this.#id) return;
		this.#waiting = this.#waiting.filter(order => !topic || order.topic !== topic);
		this.#waiting.push({ line, topic });
		this.#flush();
	}

	/** For when whatever the kiosk refused has been changed. */
	forgetFailure() {
		if (this.#hasFailed) this.status.value = { is: this.#seen ? 'playing' : 'starting' };
		this.#hasFailed = false;
	}

	/** Resolves to nothing if the kiosk has gone. @param {number} x @param {number} y @returns {Promise<Region | undefined>} */
	async inspect(x, y) {
		const number = ++this.#inspections;
		if (!this.#isOpen) return undefined;
		this.send(`inspect ${number} ${x} ${y}`);
		return new Promise(resolve => this.#askers.set(number, resolve));
	}

	/** One call at a time keeps the orders in turn. A lost one could leave a finger down, so it ends the stream. */
	async #flush() {
		if (this.#isSending) return;
		this.#isSending = true;
		while (this.#isOpen && this.#waiting.length) {
			const stream = this.#stream;
			const lines = this.#waiting
				.splice(0)
				.map(({ line }) => `${typeof line === 'string' ? line : line()}\n`);
			await post('/api/preview/orders', { id: this.#id, orders: lines.join('') }, stream.signal).catch(
				() => stream.abort(),
			);
		}
		this.#isSending = false;
	}

	/** @param {Report} report */
	#takeReport(report) {
		if (report.type === 'inspection') {
			this.#askers.get(report.number)?.(report.region);
			this.#askers.delete(report.number);
		}
		if (report.type === 'failure') {
			this.#hasFailed = true;
			this.status.value = { is: 'failed', reason: report.message };
		}
		this.#listener.report(report);
	}

	/** @param {string} kind @param {DataView} body */
	async #take(kind, body) {
		if (kind === 'S') return this.#listener.sound(body);
		if (kind === 'R') this.#takeReport(JSON.parse(new TextDecoder().decode(body)));
		if (kind === 'F') {
			await this.#listener.frame(body);
			this.#seen = body.getUint32(0, true);
			if (this.status.value.is !== 'playing' && !this.#hasFailed) this.status.value = { is: 'playing' };
		}
		this.send(`seen ${this.#seen}`, 'seen');
	}

	/** @param {boolean} take @param {AbortSignal} signal */
	async #open(take, signal) {
		this.#id = crypto.getRandomValues(new Uint32Array(4)).join('-');
		this.#seen = 0;
		this.#hasFailed = false;
		const orders = this.#listener.greeting().map(line => `${line}\n`);
		const response = await fetch('/api/preview/stream', {
			method: 'POST',
			headers: { 'Content-Type': 'application/json' },
			body: JSON.stringify({ id: this.#id, take, orders: orders.join('') }),
			signal,
		});
		if (!response.ok || !response.body)
			throw new ApiError(response.status, (await response.json()).error);
		this.#isOpen = true;
		this.#flush();
		return response.body.getReader();
	}

	/** @param {boolean} take @param {AbortSignal} lifetime */
	async #play(take, lifetime) {
		const stream = (this.#stream = new AbortController());
		const messages = new Messages();
		let timer = 0;
		this.#isOpen = false;
		this.#waiting = [];
		try {
			const reader = await this.#open(take, AbortSignal.any([lifetime, stream.signal]));
			for (let piece; !(piece = await reader.read()).done;) {
				clearTimeout(timer);
				timer = window.setTimeout(() => stream.abort(), SILENCE);
				for (const { kind, body } of messages.take(piece.value)) await this.#take(kind, body);
			}
		} finally {
			clearTimeout(timer);
			stream.abort();
			if (stream === this.#stream) this.#close();
		}
	}

	#close() {
		this.#id = '';
		this.#isOpen = false;
		this.#askers.forEach(resolve => resolve());
		this.#askers.clear();
	}

	/**
	 * Plays until `lifetime` aborts or another page takes the preview, and starts it again whenever it ends.
	 * @param {AbortSignal} lifetime
	 */
	async run(lifetime) {
		this.status.value = { is: 'starting' };
		for (
			let wait = FIRST_RETRY, take = true;
			!lifetime.aborted;
			wait = Math.min(2 * wait, LONGEST_RETRY)
		) {
			const began = performance.now();
			/** @type {unknown} */
			const error = await this.#play(take, lifetime).catch(thrown => thrown);
			if (lifetime.aborted) return;
			if (error instanceof ApiError && error.status === 409) {
				this.status.value = { is: 'elsewhere', reason: error.message };
				return;
			}
			// After a lost network, the preview that is in the way is this page's own.
			take = error instanceof TypeError;
			if (performance.now() - began > LONGEST_RETRY) wait = FIRST_RETRY;
			this.#noteEnd(error, wait === LONGEST_RETRY);
			await pause(wait, lifetime);
		}
	}

	/** @param {unknown} error @param {boolean} persists */
	#noteEnd(error, persists) {
		if (error instanceof ApiError) this.status.value = { is: 'failed', reason: error.message };
		else if (this.status.value.is === 'failed') return;
		else if (persists && !(error instanceof TypeError))
			this.status.value = {
				is: 'failed',
				reason: 'The preview keeps stopping. There may be too little memory for these pictures.',
			};
		else this.status.value = { is: 'starting' };
	}
}
