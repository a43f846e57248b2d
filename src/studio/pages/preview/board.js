// A picture on which one marker is put, or one outline is drawn, by pointer or by keyboard.

import { fill, h, svg } from '../dom.js';
import { icon } from '../icons.js';
import { announce } from '../widgets.js';
import { cornerBefore, pointAt, shifted } from './points.js';

/** @import { Point } from './points.js' */

/** @type {Record<string, Point>} */
const ARROWS = {
	ArrowLeft: { x: -1, y: 0 },
	ArrowRight: { x: 1, y: 0 },
	ArrowUp: { x: 0, y: -1 },
	ArrowDown: { x: 0, y: 1 },
};

/** In percent, at the whole picture's size. */
const STEP = 0.5;
const LONG_STEP = 5;

/** In pixels: a pointer that moves less has only clicked. */
const SLOP = 4;

const BOX = [pointAt(40, 40), pointAt(60, 40), pointAt(60, 60), pointAt(40, 60)];

/** @param {Point[]} points */
function cornersText(points) {
	return points.map(({ x, y }) => `${x},${y}`).join(' ');
}

/** @param {HTMLElement} element @param {Point} point */
function put(element, { x, y }) {
	element.style.left = `${x}%`;
	element.style.top = `${y}%`;
	return element;
}

export class Board {
	#shape = svg('polygon', { class: 'own' });
	#drawing = svg(
		'svg',
		{ viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': true },
		this.#shape,
	);
	#others = h('div', { 'aria-hidden': true });
	#handles = h('div');
	#sheet;
	#image;
	#most;
	#zoom = 1;
	#current = 0;

	/** @type {(() => void) | undefined} */
	onchange;

	/** While a new outline is drawn its corners come in turn; later ones go into the nearest side. */
	#isDrawing;

	/** @param {HTMLImageElement} image Loaded. @param {Point[]} points @param {number} most 1 for a marker. */
	constructor(image, points, most) {
		this.points = points.slice(0, most);
		this.#image = image;
		this.#most = most;
		this.#isDrawing = !points.length;
		this.#sheet = h(
			'div',
			{ class: 'board-sheet', onclick: event => this.#click(event) },
			image,
			this.#drawing,
			this.#others,
			this.#handles,
		);
		this.element = h(
			'div',
			{ class: 'board', tabindex: 0, role: 'group', 'aria-label': 'The picture' },
			this.#sheet,
		);
		this.#sheet.style.setProperty('--shape', String(image.naturalWidth / image.naturalHeight));
		this.#shape.addEventListener('pointerdown', event => this.#dragWhole(event));
		this.#rebuild();
	}

	/** Shows another place faintly. @param {string} title @param {Point[]} at @param {Point[]} outline */
	addOther(title, at, outline) {
		const anchor = at[0] ?? outline[0];
		if (outline.length) this.#drawing.prepend(svg('polygon', { points: cornersText(outline) }));
		if (anchor) this.#others.append(put(h('span', { class: 'board-other', dir: 'auto' }, title), anchor));
	}

	/** @param {number} zoom */
	setZoom(zoom) {
		this.#zoom = zoom;
		this.#sheet.style.setProperty('--zoom', String(zoom));
		const { x, y } = this.points[this.#current] ?? pointAt(50, 50);
		this.element.scrollTo(
			(x / 100) * this.#sheet.offsetWidth - this.element.clientWidth / 2,
			(y / 100) * this.#sheet.offsetHeight - this.element.clientHeight / 2,
		);
	}

	/** For the keyboard: a marker in the middle, a box to start from, or a corner after the current one. */
	add() {
		if (this.#most === 1) this.points = this.points.length ? this.points : [pointAt(50, 50)];
		else if (this.points.length < 3) this.points = [...BOX];
		else if (this.points.length < this.#most) {
			const [from, to] = [
				this.points[this.#current],
				this.points[(this.#current + 1) % this.points.length],
			];
			this.points.splice(++this.#current, 0, pointAt((from.x + to.x) / 2, (from.y + to.y) / 2));
		}
		this.#isDrawing = false;
		this.#rebuild(true);
	}

	removeCorner() {
		this.points.splice(this.#current, 1);
		this.#current = Math.max(0, this.#current - 1);
		this.#isDrawing ||= !this.points.length;
		this.#rebuild(true);
	}

	clear() {
		this.points = [];
		this.#current = 0;
		this.#isDrawing = true;
		this.#rebuild();
	}

	/** @param {MouseEvent} event */
	#pointOf({ clientX, clientY }) {
		const box = this.#sheet.getBoundingClientRect();
		return pointAt((100 * (clientX - box.left)) / box.width, (100 * (clientY - box.top)) / box.height);
	}

	/** @param {MouseEvent} event */
	#click(event) {
		const point = this.#pointOf(event);
		if (this.#most === 1) this.points = [];
		if (this.points.length === this.#most) return;
		const shape = this.#image.naturalWidth / this.#image.naturalHeight;
		this.#current =
			this.#isDrawing || this.points.length < 3
				? this.points.length
				: cornerBefore(this.points, point, shape) + 1;
		this.points.splice(this.#current, 0, point);
		this.#rebuild(true);
	}

	/** A drag that has moved is no click. @param {PointerEvent} down @param {(by: Point) => void} move */
	#drag(down, move) {
		if (down.button !== 0) return;
		const target = /** @type {HTMLElement} */ (down.currentTarget);
		const start = this.#pointOf(down);
		const drag = new AbortController();
		const options = { signal: drag.signal };
		let hasMoved = false;
		target.setPointerCapture(down.pointerId);
		target.addEventListener(
			'pointermove',
			event => {
				hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLOP;
				if (!hasMoved) return;
				const now = this.#pointOf(event);
				move({ x: now.x - start.x, y: now.y - start.y });
				this.#redraw();
			},
			options,
		);
		target.addEventListener('click', event => hasMoved && event.stopPropagation(), options);
		target.addEventListener('lostpointercapture', () => setTimeout(() => drag.abort()), options);
	}

	/** @param {PointerEvent} event */
	#dragWhole(event) {
		const from = this.points;
		this.#drag(event, by => (this.points = shifted(from, by)));
	}

	/** @param {number} index @param {PointerEvent} event */
	#dragCorner(index, event) {
		const from = this.points[index];
		this.#current = index;
		this.#drag(event, by => (this.points[index] = pointAt(from.x + by.x, from.y + by.y)));
	}

	/** @param {number} index @param {KeyboardEvent} event */
	#press(index, event) {
		const way = ARROWS[event.key];
		if (!way && event.key !== 'Delete' && event.key !== 'Backspace') return;
		event.preventDefault();
		if (!way) return this.removeCorner();
		const step = (event.shiftKey ? LONG_STEP : STEP) / this.#zoom;
		[this.points[index]] = shifted([this.points[index]], { x: way.x * step, y: way.y * step });
		this.#redraw();
		this.#handles.children[index].scrollIntoView({ block: 'nearest', inline: 'nearest' });
		announce(this.#handles.children[index].ariaLabel ?? '');
	}

	/** A click on the first corner closes a new outline. @param {number} index */
	#handle(index) {
		return h(
			'button',
			{
				type: 'button',
				class: this.#most === 1 ? 'board-handle marker' : 'board-handle',
				onfocus: () => (this.#current = index),
				onpointerdown: event => this.#dragCorner(index, event),
				onkeydown: event => this.#press(index, event),
				onclick: event => {
					event.stopPropagation();
					this.#isDrawing &&= index > 0 || this.points.length < 3;
				},
			},
			this.#most === 1 && icon('add'),
		);
	}

	#rebuild(takesFocus = false) {
		fill(
			this.#handles,
			this.points.map((_, index) => this.#handle(index)),
		);
		this.#redraw();
		const current = /** @type {HTMLElement | undefined} */ (this.#handles.children[this.#current]);
		if (takesFocus) (current ?? this.element).focus();
	}

	#redraw() {
		this.#shape.setAttribute('points', this.#most === 1 ? '' : cornersText(this.points));
		this.points.forEach((point, index) => {
			const name = this.#most === 1 ? 'Marker' : `Corner ${index + 1}`;
			const handle = put(/** @type {HTMLElement} */ (this.#handles.children[index]), point);
			handle.ariaLabel = `${name}: ${point.x}% across, ${point.y}% down`;
		});
		this.onchange?.();
	}
}
