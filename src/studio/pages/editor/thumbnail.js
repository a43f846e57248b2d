import { h } from '../dom.js';
import { icon } from '../icons.js';
import { slots } from '../slots.js';

/** One size serves everywhere, so that the server makes, and the browser fetches, each only once. */
const PIXELS = 256;

/** The icon stands in while there is no picture. @param {string | undefined} path @param {string} iconName */
export function thumbnail(path, iconName) {
	const frame = h('span', { class: 'thumbnail' }, icon(iconName));
	const source = path && slots.thumbnailUrl?.(path, PIXELS);
	if (source) {
		const image = h('img', {
			alt: '',
			loading: 'lazy',
			draggable: 'false',
			fetchpriority: 'low',
			src: source,
		});
		image.addEventListener('load', () => frame.classList.add('loaded'));
		image.addEventListener('error', () => image.remove());
		frame.append(image);
	}
	return frame;
}
