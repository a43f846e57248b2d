// Under a small preview, the words that are being typed, large enough to read.

import { h } from '../dom.js';
import { Observable } from '../observable.js';
import { focusedField } from '../store.js';
import { picture, shown } from './kiosk.js';

/** Of the screen's shorter side: what is taken in around the words. */
const MARGIN = 0.04;

/** It is not worth its room unless it enlarges this much. */
const LEAST_GAIN = 1.25;

/** The area of the screen around the words of the field that has the focus, or around their card. */
function areaInFocus() {
	const { section, key } = focusedField.value;
	const own = shown.value?.regions.slice(0, -1).filter(region => region.section === section) ?? [];
	const words = own.filter(region => region.key === key);
	if (!words.length) return undefined;
	const [left, top, wide, high] = words[0].rect;
	const card = own.find(
		({ key: part, rect: [x, y, width, height] }) =>
			!part && x <= left && y <= top && x + width >= left + wide && y + height >= top + high,
	);
	const [x, y, width, height] = (card ?? words[0]).rect;
	const screen = picture.size.value;
	const margin = Math.round(MARGIN * Math.min(screen.width, screen.height));
	const [x0, y0] = [Math.max(x - margin, 0), Math.max(y - margin, 0)];
	return {
		x: x0,
		y: y0,
		width: Math.min(x + width + margin, screen.width) - x0,
		height: Math.min(y + height + margin, screen.height) - y0,
	};
}

export function closeUp() {
	const canvas = h('canvas');
	const element = h('div', { class: 'preview-close-up', 'aria-hidden': true }, canvas);
	const room = new Observable({ width: 0, height: 0 });

	const draw = () => {
		const area = areaInFocus();
		const scale = area ? Math.min(room.value.width / area.width, room.value.height / area.height, 1) : 0;
		canvas.hidden = !(scale * picture.size.value.width >= LEAST_GAIN * picture.canvas.clientWidth);
		if (area && !canvas.hidden) picture.copyPart(area, canvas);
	};
	new ResizeObserver(([{ contentRect }]) => (room.value = contentRect)).observe(element);
	for (const source of [room, focusedField, shown, picture.frames]) source.watch(draw);
	return element;
}
