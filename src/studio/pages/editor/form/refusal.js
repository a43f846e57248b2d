import { h } from '../../dom.js';
import { offerToClearHistory } from '../../frame/history.js';
import { settle } from '../../store.js';
import { button, notice } from '../../widgets.js';

const DISK_FULL = 507;

/** Says why a value was not saved, and offers the ways on. @param {import('../../store.js').Held} held */
export function refusalNotice(held) {
	const { theirs, reason, status } = held;
	const [keep, drop] = theirs === undefined ? ['Try again', 'Discard it'] : ['Keep mine', 'Use theirs'];
	const element = notice(
		'error',
		h(
			'p',
			{},
			theirs === undefined
				? `Not saved. ${reason}`
				: `Not saved: this was ${theirs ? 'changed' : 'emptied'} in another tab or program.`,
		),
		theirs && h('blockquote', { dir: 'auto' }, theirs),
		h(
			'div',
			{ class: 'row' },
			button(keep, () => settle(held, true)),
			button(drop, () => settle(held, false)),
			status === DISK_FULL && button('Free some room…', offerToClearHistory),
		),
	);
	element.classList.add('refusal');
	return element;
}
