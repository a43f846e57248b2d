// The outline's tree. Only the rows in view exist, so 2,000 pictures cost no more than twenty.

import { h, setAttributes, uniqueId } from '../../dom.js';
import { ancestorsOf, findings, outline, parentOf, select, selection } from '../../store.js';
import { attempt, openMenu } from '../../widgets.js';
import { canChange, menuFor, nudge, remove, rename } from '../actions.js';
import { severities } from '../findings.js';
import { allowDragging } from './dragging.js';
import { appearance, rowElement, visibleRows } from './rows.js';

/** @import { Row } from './rows.js' */

const ROW_HEIGHT = 48;
const SPARE_ROWS = 4;

/** It outlasts a visit to another view. @type {Set<string>} */
const opened = new Set();

export class Tree {
	content = h('div', { role: 'presentation' });
	element = h(
		'div',
		{ class: 'tree', role: 'tree', tabindex: 0, 'aria-label': 'Activities' },
		this.content,
	);
	rowHeight = ROW_HEIGHT;
	/** @type {Row[]} */
	rows = [];
	#search = '';
	#lineage = '';
	#severities = severities();
	/** @type {Map<string, {element: HTMLElement, look: string}>} */
	#drawn = new Map();
	#onChoose;

	/** @param {(takeFocus: boolean) => void} onChoose @param {AbortSignal} lifetime */
	constructor(onChoose, lifetime) {
		this.#onChoose = onChoose;
		this.element.style.setProperty('--row', `${ROW_HEIGHT}px`);
		setAttributes(this.element, {
			onscroll: () => this.#draw(),
			onclick: event => this.#click(event),
			oncontextmenu: event => this.#contextMenu(event),
			onkeydown: event => this.#key(event),
		});
		allowDragging(this);
		const resizes = new ResizeObserver(() => this.#reveal());
		resizes.observe(this.element);
		lifetime.addEventListener('abort', () => resizes.disconnect());
		for (const source of [outline, findings]) source.watch(() => this.#update(), lifetime);
		selection.watch(() => {
			this.#lineage = '';
			this.#update();
			this.#reveal();
		}, lifetime);
	}

	/** @param {string} text */
	search(text) {
		this.#search = text.trim();
		this.element.scrollTop = 0;
		this.#update();
	}

	/** How many rows down a pointer is, with a fraction. @param {number} clientY */
	rowsDown(clientY) {
		return (clientY - this.content.getBoundingClientRect().top) / ROW_HEIGHT;
	}

	/** @param {MouseEvent} event @returns {Row | undefined} */
	rowOf({ target }) {
		const index = target instanceof Element && target.closest('[data-index]')?.getAttribute('data-index');
		return index ? this.rows[Number(index)] : undefined;
	}

	get #selected() {
		return this.rows.findIndex(row => row.node.section === selection.value.section);
	}

	/** Once for each place that the selection has, so that the curator can close them again. */
	#openAncestors() {
		const sections = ancestorsOf(selection.value.section).map(node => node.section);
		if (sections.join() !== this.#lineage) sections.forEach(section => opened.add(section));
		this.#lineage = sections.join();
	}

	#update() {
		this.#openAncestors();
		this.rows = visibleRows(opened, this.#search);
		this.#severities = severities();
		this.content.style.height = `${this.rows.length * ROW_HEIGHT}px`;
		this.element.hidden = !this.rows.length;
		this.#draw();
	}

	#reveal() {
		const top = this.#selected * ROW_HEIGHT;
		const { scrollTop, clientHeight } = this.element;
		if (top >= 0 && clientHeight)
			this.element.scrollTop = Math.min(top, Math.max(scrollTop, top + ROW_HEIGHT - clientHeight));
		this.#draw();
	}

	/** @param {number} index @param {boolean} selected */
	#drawRow(index, selected) {
		const row = this.rows[index];
		const wanted = appearance(row, this.#severities.get(row.node.section));
		const look = JSON.stringify(wanted);
		const old = this.#drawn.get(row.node.section);
		const element = old?.look === look ? old.element : rowElement(wanted);
		element.style.top = `${index * ROW_HEIGHT}px`;
		setAttributes(element, {
			id: element.id || uniqueId(),
			'data-index': index,
			'aria-selected': selected,
			'aria-expanded': row.open,
			'aria-posinset': row.position,
			'aria-setsize': row.siblings,
		});
		return { element, look };
	}

	#draw() {
		const { scrollTop, clientHeight } = this.element;
		const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
		const end = Math.min(
			this.rows.length,
			Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS,
		);
		const selected = this.#selected;
		const inView = Array.from({ length: Math.max(0, end - first) }, (_, i) => first + i);
		// A screen reader needs the selected row even when it has been scrolled away.
		const indices = [...new Set([...inView, selected])].filter(index => index >= 0).sort((a, b) => a - b);
		this.#drawn = new Map(
			indices.map(index => [this.rows[index].node.section, this.#drawRow(index, index === selected)]),
		);
		this.#place(Array.from(this.#drawn.values(), row => row.element));
		setAttributes(this.element, {
			'aria-activedescendant': this.#drawn.get(selection.value.section)?.element.id,
		});
	}

	/** Leaves alone the rows that stay, since moving one would cancel a press on it. @param {HTMLElement[]} elements */
	#place(elements) {
		for (const child of [...this.content.children])
			if (!elements.some(kept => kept === child)) child.remove();
		elements.forEach((element, i) => {
			if (this.content.children[i] !== element)
				this.content.insertBefore(element, this.content.children[i] ?? null);
		});
	}

	/** @param {Row} row @param {boolean} open */
	#open(row, open) {
		opened[open ? 'add' : 'delete'](row.node.section);
		this.#update();
	}

	/** @param {Row} row */
	#menu({ node }) {
		if (node.section !== selection.value.section) select(node.section);
		const items = menuFor(node);
		if (items.length) openMenu(this.element, items, this.#drawn.get(node.section)?.element);
	}

	/** @param {MouseEvent} event */
	#click(event) {
		const row = this.rowOf(event);
		const part = /** @type {Element} */ (event.target).closest('[data-part]')?.getAttribute('data-part');
		if (!row) return;
		if (part === 'twisty') return this.#open(row, !row.open);
		if (part === 'handle') return this.#menu(row);
		select(row.node.section);
		this.#onChoose(false);
	}

	/** @param {MouseEvent} event */
	#contextMenu(event) {
		const row = this.rowOf(event) ?? this.rows[this.#selected];
		event.preventDefault();
		if (row) this.#menu(row);
	}

	/** @param {KeyboardEvent} event */
	#key(event) {
		const action = event.altKey ? this.#moveKeys()[event.key] : this.#keys(event.shiftKey)[event.key];
		if (!action || event.ctrlKey || event.metaKey) return;
		event.preventDefault();
		attempt(action);
	}

	/** @returns {Record<string, (() => unknown) | undefined>} */
	#moveKeys() {
		const node = this.rows[this.#selected]?.node;
		const move = (/** @type {1 | -1} */ step) => nudge(node, step).then(() => this.#reveal());
		return node && canChange(node) ? { ArrowUp: () => move(-1), ArrowDown: () => move(1) } : {};
	}

	/** @param {boolean} shift @returns {Record<string, (() => unknown) | undefined>} */
	#keys(shift) {
		const at = this.#selected;
		const row = this.rows[at];
		const page = Math.floor(this.element.clientHeight / ROW_HEIGHT);
		/** @param {number} index */
		const go = index => () =>
			select(this.rows[Math.max(0, Math.min(index, this.rows.length - 1))].node.section, {
				replace: true,
			});
		const travel = {
			ArrowDown: go(at + 1),
			ArrowUp: go(at - 1),
			PageDown: go(at + page),
			PageUp: go(at - page),
			Home: go(0),
			End: go(Infinity),
		};
		if (!row) return travel;
		const parent = this.rows.findIndex(other => other.node === parentOf(row.node.section));
		const discard = () => canChange(row.node) && remove(row.node);
		return {
			...travel,
			ArrowRight: row.open ? go(at + 1) : () => this.#open(row, true),
			ArrowLeft: row.open ? () => this.#open(row, false) : go(parent < 0 ? at : parent),
			Enter: () => this.#onChoose(true),
			F2: () => canChange(row.node) && rename(row.node),
			F10: shift ? () => this.#menu(row) : undefined,
			Delete: discard,
			Backspace: discard,
		};
	}
}
