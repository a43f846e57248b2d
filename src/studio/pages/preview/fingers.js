// Turns pointers, the wheel and the keyboard into a visitor's fingers and keys.

/** @import { Connection } from './connection.js' */
/** @import { Picture } from './picture.js' */

/** Tab is not among them, so that it still leads out of the preview. @type {Record<string, string>} */
const KEYS = {
	' ': 'select',
	Enter: 'select',
	Backspace: 'back',
	Home: 'back',
	PageDown: 'next',
	PageUp: 'previous',
	ArrowUp: 'up',
	ArrowDown: 'down',
	ArrowLeft: 'left',
	ArrowRight: 'right',
};

/** How much of a wheel's travel is one notch: in pixels, lines and pages; and for a pinch on a trackpad. */
const NOTCH = [100, 3, 1];
const PINCH_NOTCH = 22;

/** @param {Picture} picture @param {Connection} connection @param {() => boolean} isPlaying */
function listenToPointers(picture, connection, isPlaying) {
	const { canvas } = picture;
	/** The finger of each pointer that is down. @type {Map<number, number>} */
	const fingers = new Map();

	/** @param {string} phase @param {PointerEvent} event */
	const report = (phase, event) => {
		const finger = fingers.get(event.pointerId);
		if (finger === undefined) return;
		const { x, y } = picture.pointOf(event);
		const age = () => Math.max(0, Math.min(Math.round(performance.now() - event.timeStamp), 60_000));
		connection.send(() => `touch ${phase} ${finger} ${x} ${y} ${age()}`);
		if (phase === 'up' || phase === 'cancel') fingers.delete(event.pointerId);
	};

	canvas.addEventListener('pointerdown', event => {
		if (event.button !== 0 || !isPlaying()) return;
		let finger = 0;
		while ([...fingers.values()].includes(finger)) finger++;
		fingers.set(event.pointerId, finger);
		canvas.setPointerCapture(event.pointerId);
		report('down', event);
	});
	canvas.addEventListener('pointermove', event => report('move', event));
	canvas.addEventListener('pointerup', event => report('up', event));
	canvas.addEventListener('pointercancel', event => report('cancel', event));
	canvas.addEventListener('lostpointercapture', event => report('cancel', event));
	canvas.addEventListener('contextmenu', event => fingers.size && event.preventDefault());
}

/** The wheel and the keys work in either mode. @param {Picture} picture @param {Connection} connection @param {() => boolean} isPlaying */
export function listenToVisitor(picture, connection, isPlaying) {
	listenToPointers(picture, connection, isPlaying);
	picture.canvas.addEventListener(
		'wheel',
		event => {
			const { x, y } = picture.pointOf(event);
			const notches =
				-event.deltaY / (event.ctrlKey && !event.deltaMode ? PINCH_NOTCH : NOTCH[event.deltaMode]);
			event.preventDefault();
			connection.send(`wheel ${x} ${y} ${Math.max(-2, Math.min(notches, 2)).toFixed(3)}`);
		},
		{ passive: false },
	);
	picture.canvas.addEventListener('keydown', event => {
		if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
		event.preventDefault();
		if (!event.repeat) connection.send(`press ${KEYS[event.key]}`);
	});
}
