// Moves a row by dragging. A finger drags only by the handle, so that it can still scroll.

import { h } from '../../dom.js';
import { parentOf } from '../../store.js';
import { attempt } from '../../widgets.js';
import { canChange, canHold, move, neighbour } from '../actions.js';

/** @import { OutlineNode } from '../../draft' */
/** @import { Tree } from './tree.js' */

/** `index` is the row that it goes into, or above. @typedef {{parent: OutlineNode, before?: OutlineNode, index: number, level: number, into?: boolean}} Drop */

const SLOP = 6;
const SCROLL_EDGE = 40;

/** @param {Tree} tree @param {OutlineNode} dragged @param {number} clientY @returns {Drop | undefined} */
function dropAt(tree, dragged, clientY) {
	const down = Math.max(0, Math.min(tree.rowsDown(clientY), tree.rows.length - 0.01));
	const index = Math.floor(down);
	const { node, level, open } = tree.rows[index];
	const parent = parentOf(node.section);
	const fraction = down - index;
	const beside = parent && canHold(parent, dragged);
	if (node.section === dragged.section) return undefined;
	if (canHold(node, dragged) && (!beside || Math.abs(fraction - 0.5) < 0.25))
		return { parent: node, index, level, into: true };
	if (!beside) return undefined;
	if (fraction < 0.5) return { parent, before: node, index, level };
	const past = open ? tree.rows.findIndex((row, i) => i > index && row.level <= level) : index + 1;
	return { parent, before: neighbour(node, 1), index: past < 0 ? tree.rows.length : past, level };
}

/** @param {HTMLElement} element @param {number} clientY */
function scrollNearEdges(element, clientY) {
	const { top, bottom } = element.getBoundingClientRect();
	element.scrollTop +=
		(Math.max(0, clientY - bottom + SCROLL_EDGE) - Math.max(0, top + SCROLL_EDGE - clientY)) / 3;
}

/** @param {Tree} tree @param {OutlineNode} node @param {PointerEvent} press */
function drag(tree, node, press) {
	const { element } = tree;
	const marker = h('div', { class: 'drop-marker', hidden: true });
	const over = new AbortController();
	const options = { signal: over.signal };
	let y = press.clientY;

	const frame = () => {
		if (over.signal.aborted) return;
		scrollNearEdges(element, y);
		const drop = dropAt(tree, node, y);
		marker.hidden = !drop;
		marker.classList.toggle('into', Boolean(drop?.into));
		marker.style.top = `${(drop?.index ?? 0) * tree.rowHeight}px`;
		marker.style.setProperty('--level', String((drop?.level ?? 1) - 1));
		requestAnimationFrame(frame);
	};
	const end = () => {
		over.abort();
		marker.remove();
		element.classList.remove('dragging');
	};
	addEventListener(
		'pointermove',
		event => {
			if (event.pointerId !== press.pointerId) return;
			y = event.clientY;
			if (marker.isConnected || Math.abs(y - press.clientY) < SLOP) return;
			// With the capture, the click that ends a drag goes to no row.
			element.setPointerCapture(press.pointerId);
			element.classList.add('dragging');
			element.append(marker);
			frame();
		},
		options,
	);
	addEventListener(
		'pointerup',
		event => {
			const drop = marker.isConnected && dropAt(tree, node, event.clientY);
			end();
			if (drop && drop.before?.section !== node.section)
				attempt(() => move(node, drop.parent, drop.before));
		},
		options,
	);
	addEventListener('pointercancel', end, options);
	addEventListener('keydown', event => event.key === 'Escape' && end(), options);
}

/** @param {Tree} tree */
export function allowDragging(tree) {
	tree.element.addEventListener('pointerdown', event => {
		const node = tree.rowOf(event)?.node;
		const byHandle = /** @type {Element} */ (event.target).closest('.handle');
		if (node && canChange(node) && event.button === 0 && (byHandle || event.pointerType === 'mouse'))
			drag(tree, node, event);
	});
}
