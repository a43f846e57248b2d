// Builds elements. Strings always become text nodes, so a curator's words are never markup.

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | readonly Leaf[]} Child */
/**
 * Attributes by their HTML names. `true` sets an empty one; `false`, null and undefined set none,
 * except that aria-* spells booleans out. `onclick` and its like add listeners.
 * @typedef {{[E in keyof HTMLElementEventMap as `on${E}`]?: (event: HTMLElementEventMap[E]) => void}
 *   & {[name: string]: unknown}} Attributes
 */

/** @param {Element} element @param {Attributes} attributes */
export function setAttributes(element, attributes) {
	for (const [name, value] of Object.entries(attributes)) {
		if (typeof value === 'function')
			element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
		else if (typeof value === 'boolean' && name.startsWith('aria-'))
			element.setAttribute(name, String(value));
		else if (value === false || value === null || value === undefined) element.removeAttribute(name);
		else element.setAttribute(name, value === true ? '' : String(value));
	}
}

/** @param {Child[]} children @returns {(Node | string)[]} */
function nodes(children) {
	return children
		.flat()
		.filter(child => child !== null && child !== undefined && child !== false)
		.map(child => (child instanceof Node ? child : String(child)));
}

/** Replaces all that `parent` holds. @param {Element} parent @param {...Child} children */
export function fill(parent, ...children) {
	parent.replaceChildren(...nodes(children));
}

/**
 * The pages' policy forbids a `style` attribute: use a class, or set `element.style` afterwards.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
	const element = document.createElement(tag);
	setAttributes(element, attributes);
	element.append(...nodes(children));
	return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
	const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
	setAttributes(element, attributes);
	element.append(...nodes(children));
	return element;
}

let lastId = 0;

export function uniqueId() {
	return `id-${++lastId}`;
}

/** As in "1 picture" and "2,000 pictures". @param {number} count @param {string} one */
export function plural(count, one, many = `${one}s`) {
	return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}
