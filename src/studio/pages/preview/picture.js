// The kiosk's screen, as the page has it.

import { h } from '../dom.js';
import { Observable } from '../observable.js';

const FRAME_HEADER_BYTES = 8;
const PATCH_HEADER_BYTES = 12;

/** @param {DataView} message */
function decodePatches(message) {
	const patches = [];
	for (let at = FRAME_HEADER_BYTES; at < message.byteLength;) {
		const [x, y, width, height] = [0, 2, 4, 6].map(offset => message.getUint16(at + offset, true));
		const length = message.getUint32(at + 8, true);
		const buffer = /** @type {ArrayBuffer} */ (message.buffer);
		const file = new Blob([new Uint8Array(buffer, message.byteOffset + at + PATCH_HEADER_BYTES, length)]);
		patches.push(
			createImageBitmap(file, { colorSpaceConversion: 'none' }).then(bitmap => ({
				x,
				y,
				width,
				height,
				bitmap,
			})),
		);
		at += PATCH_HEADER_BYTES + length;
	}
	return Promise.all(patches);
}

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
	return /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
}

/**
 * Browsers make small text ragged when they shrink a canvas to less than half. So the one that
 * shows is halved as often as its place allows, and the exact one is kept out of sight.
 */
export class Picture {
	canvas = h('canvas');
	size = new Observable({ width: 1920, height: 1080 });

	/** Counts those that have been drawn. */
	frames = new Observable(0);

	#exact = h('canvas', { width: 1920, height: 1080 });
	#viewWidth = Infinity;
	#shrink = 0;

	/** @param {number} width In the device's own pixels. */
	setViewWidth(width) {
		this.#viewWidth = width;
		this.#fit();
	}

	#fit() {
		const { width, height } = this.#exact;
		let shrink = 1;
		while (shrink < 8 && width >= 2 * shrink * this.#viewWidth) shrink *= 2;
		if (shrink === this.#shrink) return;
		this.#shrink = shrink;
		this.canvas.width = Math.ceil(width / shrink);
		this.canvas.height = Math.ceil(height / shrink);
		const context = contextOf(this.canvas);
		context.imageSmoothingQuality = shrink > 2 ? 'high' : 'low';
		context.scale(1 / shrink, 1 / shrink);
		context.drawImage(this.#exact, 0, 0);
	}

	/** @param {DataView} message */
	async takeFrame(message) {
		const size = { width: message.getUint16(4, true), height: message.getUint16(6, true) };
		const patches = await decodePatches(message);
		if (size.width !== this.#exact.width || size.height !== this.#exact.height) {
			Object.assign(this.#exact, size);
			this.#shrink = 0;
			this.#fit();
			this.size.value = size;
		}
		for (const { x, y, width, height, bitmap } of patches) {
			for (const canvas of [this.canvas, this.#exact])
				contextOf(canvas).drawImage(bitmap, x, y, width, height);
			bitmap.close();
		}
		this.frames.value++;
	}

	/** @param {{x: number, y: number, width: number, height: number}} area @param {HTMLCanvasElement} canvas */
	copyPart({ x, y, width, height }, canvas) {
		Object.assign(canvas, { width, height });
		contextOf(canvas).drawImage(this.#exact, -x, -y);
	}

	/** The screen's pixel that lies under a pointer, or the nearest. @param {MouseEvent} event */
	pointOf({ clientX, clientY }) {
		const box = this.canvas.getBoundingClientRect();
		const { width, height } = this.size.value;
		/** @param {number} share @param {number} length */
		const along = (share, length) => Math.max(0, Math.min(Math.floor(share * length), length - 1));
		return {
			x: along((clientX - box.left) / box.width, width),
			y: along((clientY - box.top) / box.height, height),
		};
	}
}
