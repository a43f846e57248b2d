import { fill } from '../dom.js';

/**
 * Returns a function that fills `host` from a model, unless that is the same as last time: drawing
 * it again would lose the focus, and have screen readers repeat it. An empty host is hidden.
 * @template Model
 * @param {HTMLElement} host @param {(model: Model) => import('../dom.js').Child} draw
 */
export function region(host, draw) {
	/** @type {string | undefined} */
	let drawn;
	return (/** @type {Model} */ model) => {
		const fresh = JSON.stringify([model]);
		if (fresh === drawn) return;
		drawn = fresh;
		fill(host, draw(model));
		host.classList.toggle('vacant', !host.hasChildNodes());
	};
}
