// A quiz's question: its answers, and which is right.

import { h, uniqueId } from '../../dom.js';
import { outline, parentOf, setValues } from '../../store.js';
import { button, iconButton } from '../../widgets.js';
import { addQuestion } from '../actions.js';
import { field, group, troubles } from './field.js';

/** @import { Key } from '../../draft' */
/** @import { Form } from './binding.js' */

const FEWEST_ANSWERS = 2;

/** @param {Key} key */
export const isAnswer = key => /^answer\d+$/.test(key.name);

/** @param {Form} form @param {string} radios The name of the group. @param {string} value @param {string} words */
function rightChoice(form, radios, value, words, label = words) {
	const right = form.bind('right');
	const radio = h('input', {
		type: 'radio',
		name: radios,
		'aria-label': label,
		onchange: () => (right.value = value),
	});
	right.watch(chosen => (radio.checked = chosen === value));
	return h('label', { class: 'right-answer' }, radio, words);
}

/** Answers keep their numbers, since votes are counted by them. @param {Form} form @param {Key} key @param {string} radios */
function answerField(form, key, radios) {
	const number = key.name.replace(/\D/g, '');
	const texts = ['', ...outline.value.languages.slice(1)].map(language => form.bind(key.name, language));
	const discard = iconButton('delete', `Remove answer ${number}`, async () => {
		const right = form.bind('right');
		await setValues(
			[...texts, ...(right.value === number ? [right] : [])].map(binding => binding.edit('')),
		);
		element.dispatchEvent(new Event('discard', { bubbles: true }));
	});
	const beside = [rightChoice(form, radios, number, 'Right', `Right answer: ${number}`), discard];
	const element = field(form, key, { help: '', beside });
	element.classList.add('answer');
	element.hidden = true;
	texts.forEach(text => text.watch(value => (element.hidden &&= !value)));
	return element;
}

/** @param {Form} form */
function answers(form) {
	const radios = uniqueId();
	const fields = form.keys.filter(isAnswer).map(key => answerField(form, key, radios));
	const spare = () => fields.find(element => element.hidden);
	const reveal = () => {
		const element = spare();
		if (element) element.hidden = false;
		add.hidden = !spare();
		return element;
	};
	const add = button('Add an answer', () => reveal()?.querySelector('textarea')?.focus(), { icon: 'add' });
	const topUp = () => {
		while (fields.filter(element => !element.hidden).length < FEWEST_ANSWERS && reveal());
		add.hidden = !spare();
	};
	for (const element of fields) {
		element.addEventListener('discard', () => {
			element.hidden = true;
			topUp();
			add.focus();
		});
	}
	form.section.watch(topUp, form.lifetime);
	const poll = h(
		'div',
		{ class: 'stack', 'data-key': 'right' },
		rightChoice(form, radios, '', 'No answer is right: it is a poll, and shows how visitors voted'),
	);
	poll.append(troubles(form, 'right', poll));
	return group('Answers', fields, h('div', {}, add), poll);
}

/** @param {Form} form */
export function questionGroups(form) {
	const quiz = parentOf(form.name);
	const [text, ...rest] = form.keysNamed(['text', 'photo']);
	return [
		group(
			'Question',
			field(form, text, { label: 'What is asked', help: '' }),
			rest.map(key => field(form, key, { help: 'Shown with the question.' })),
		),
		answers(form),
		group(
			'Afterwards',
			form.keysNamed(['why']).map(key => field(form, key)),
		),
		quiz &&
			h(
				'div',
				{},
				button('Add another question', () => addQuestion(quiz), { icon: 'add', kind: 'primary' }),
			),
	];
}

export const QUESTION_KEYS = ['text', 'photo', 'right', 'why'];
