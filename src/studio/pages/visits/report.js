// The cards that present the counts.

import { h, plural } from '../dom.js';
import { languageName } from '../editor/words.js';
import { icon } from '../icons.js';
import { columnsOf } from './calendar.js';
import { barChart, columnChart, figure } from './charts.js';

/** @typedef {import('./visits.d.ts').Visits} Visits */
/** @typedef {import('./visits.d.ts').Question} Question */
/** @typedef {import('../dom.js').Child} Child */

/** @param {string} title @param {...Child} children */
function card(title, ...children) {
	return h('section', { class: 'card stack' }, h('h2', {}, title), ...children);
}

/** @param {{count: number}[]} counts */
const total = counts => counts.reduce((sum, { count }) => sum + count, 0);

/** @param {number} count @param {number} all */
const share = (count, all) => `${Math.round((100 * count) / Math.max(all, 1))}%`;

/** @param {number} seconds */
function duration(seconds) {
	return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

/** @param {Visits} visits */
function totals({ visits, secondsAVisit, plays, wins }) {
	const tiles = [
		['Visits', figure(visits)],
		['Average visit', duration(secondsAVisit)],
		['Plays', figure(plays)],
		['Games won', figure(wins)],
	];
	return h(
		'dl',
		{ class: 'totals' },
		tiles.map(([name, value]) => h('div', { class: 'card' }, h('dt', {}, name), h('dd', {}, value))),
	);
}

/** @param {Visits} visits */
function overTime(visits) {
	const dated = columnsOf(visits);
	const undated = visits.periods.find(({ period }) => !period)?.visits;
	return card(
		dated ? `Visits by ${dated.unit}` : 'Visits by day',
		dated && columnChart(dated.unit, dated.columns),
		undated
			? h(
					'p',
					{ class: 'muted' },
					`${plural(undated, 'visit has', 'visits have')} no date, because the kiosk’s clock was not set. It can be set on the staff screen.`,
				)
			: null,
	);
}

/** @param {Visits} visits */
function activities({ activities: all }) {
	return (
		all.length > 0 &&
		card(
			'What they played',
			h(
				'p',
				{ class: 'legend help', 'aria-hidden': true },
				h('span', {}, 'Plays'),
				h('span', { class: 'part' }, 'of which won'),
			),
			barChart(
				['Activity', 'Plays', 'Won'],
				all.map(({ title, count, wins }) => ({
					label: title,
					count,
					part: wins,
					figures: [figure(count), wins ? figure(wins) : '–'],
				})),
			),
		)
	);
}

/** @param {Visits} visits */
function touches({ touches: all }) {
	return (
		all.length > 0 &&
		card(
			'What they touched most',
			barChart(
				['Object', 'Touches'],
				all.map(({ title, activity, count }) => ({
					label: title,
					aside: h('bdi', { class: 'help' }, activity),
					count,
					figures: [figure(count)],
				})),
			),
		)
	);
}

/** @param {Visits} visits */
function languages({ languages: all }) {
	return (
		all.length > 1 &&
		card(
			'Languages',
			barChart(
				['Language', 'Visits', 'Share'],
				all.map(({ name, count }) => ({
					label: languageName(name),
					count,
					figures: [figure(count), share(count, total(all))],
				})),
				total(all),
			),
		)
	);
}

/** @param {Question} question @param {string} counted */
function drawQuestion({ text, activity, answers }, counted) {
	return h(
		'div',
		{ class: 'question' },
		h('h3', { dir: 'auto' }, text),
		h('p', { class: 'help', dir: 'auto' }, activity),
		barChart(
			['Answer', counted, 'Share'],
			answers.map(({ number, text: words, count, right }) => ({
				label: words ?? `Answer ${number}`,
				count,
				marked: right,
				aside: right && h('span', { class: 'badge good' }, icon('check'), 'Right'),
				figures: [figure(count), share(count, total(answers))],
			})),
			total(answers),
		),
	);
}

/** @param {string} title @param {Question[]} all @param {string} counted */
function questions(title, all, counted) {
	return (
		all.length > 0 &&
		card(
			title,
			h(
				'div',
				{ class: 'questions' },
				all.map(question => drawQuestion(question, counted)),
			),
		)
	);
}

/** @param {Visits} visits */
export function isEmpty({ visits, plays, polls }) {
	return !visits && !plays && !polls.length;
}

/** @param {Visits} visits */
export function drawReport(visits) {
	return {
		top: [totals(visits), overTime(visits)],
		left: [activities(visits), questions('Polls', visits.polls, 'Votes')],
		right: [languages(visits), touches(visits)],
		bottom: [questions('Quiz answers', visits.questions, 'Chosen')],
	};
}

/** @param {string} title @param {string} text */
export function drawEmpty(title, text) {
	return h(
		'section',
		{ class: 'card nothing-yet' },
		icon('chart'),
		h('h2', {}, title),
		h('p', { class: 'muted' }, text),
	);
}
