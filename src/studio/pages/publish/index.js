// The Publish page.

import { ApiError, get, post } from '../api.js';
import { h } from '../dom.js';
import { slots } from '../slots.js';
import { allSaved, coalesced, findings, findingsComplete, revision } from '../store.js';
import { button } from '../widgets.js';
import { createHistory } from './history.js';
import { followKiosk, isPublishing } from './kiosk.js';
import { drawAdvice, drawMistakes } from './obstacles.js';
import { STAGES, drawResult } from './outcome.js';
import { region } from './region.js';
import { screenCard } from './screen.js';
import { drawDifferences, drawStanding, standingOf } from './standing.js';
import { drawBackup, drawRoutes, zipButton } from './zip.js';

/** @typedef {import('./publish.d.ts').Kiosk} Kiosk */

/** @type {import('./standing.js').Standing} */
const UNDER_WAY = {
	icon: 'publish',
	tone: 'ready',
	title: 'Publishing',
	text: 'You may carry on editing, or close this page. Later edits wait for the next time.',
};

class PublishPage {
	/** @type {import('./publish.d.ts').Differences | null} */
	differences = null;
	/** @type {import('./publish.d.ts').Exhibits} */
	exhibits = {};
	/** The result of a publication up to this one is old news, unless it is bad. @type {number | undefined} */
	lastSeen;
	/** A result stays until the next edit. */
	resultShown = { number: 0, revision: 0 };
	isOrdering = false;
	canPublish = false;

	publishButton = button('Publish', () => this.canPublish && this.order('/api/publish', {}), {
		icon: 'publish',
		kind: 'primary',
	});
	stage = h('p', { role: 'status' });
	bar = h('progress', { max: 100, 'aria-label': 'Progress of this step' });
	history = createHistory(previous => this.order('/api/publish/back', { previous }));
	hosts = {
		standing: h('div', { class: 'standing' }),
		zip: h('div', { class: 'stack' }),
		differences: h('div'),
		progress: h('div', { class: 'stack', hidden: true }, this.stage, this.bar),
		result: h('div', { class: 'stack', role: 'status' }),
		mistakes: h('section', { class: 'card stack' }),
		advice: h('div', { class: 'card' }),
		backup: h('section', { class: 'card row backup' }),
	};
	show = {
		standing: region(this.hosts.standing, drawStanding),
		zip: region(
			this.hosts.zip,
			(/** @type {boolean} */ needed) =>
				needed && [h('div', { class: 'action' }, zipButton(true)), drawRoutes()],
		),
		differences: region(this.hosts.differences, drawDifferences),
		result: region(this.hosts.result, drawResult),
		mistakes: region(this.hosts.mistakes, drawMistakes),
		advice: region(this.hosts.advice, drawAdvice),
		backup: region(this.hosts.backup, (/** @type {boolean} */ offered) => offered && drawBackup()),
	};

	/** @param {HTMLElement} host @param {AbortSignal} lifetime */
	constructor(host, lifetime) {
		const { standing, zip, differences, progress, result, mistakes, advice, backup } = this.hosts;
		this.lifetime = lifetime;
		this.link = followKiosk(lifetime);
		this.action = h('div', { class: 'action', hidden: true }, this.publishButton);
		this.compare = coalesced(() => this.fetchComparison());
		host.append(
			h(
				'div',
				{ class: 'page publish' },
				h('h1', { tabindex: -1 }, 'Publish'),
				h(
					'div',
					{ class: 'publish-columns' },
					h(
						'div',
						{ class: 'stack' },
						h(
							'section',
							{ class: 'card stack hero' },
							standing,
							zip,
							differences,
							this.action,
							progress,
							result,
						),
						mistakes,
						advice,
						backup,
					),
					screenCard(this.link.kiosk, lifetime, this.history.parts),
				),
			),
		);
		this.watch();
	}

	watch() {
		let compared = '';
		const follow = () => {
			const kiosk = this.link.kiosk.value;
			const subject = JSON.stringify([
				revision.value,
				kiosk?.status?.exhibit.folder,
				kiosk?.status?.previous,
			]);
			if (kiosk?.status && subject !== compared) {
				compared = subject;
				this.compare();
			}
			this.update();
		};
		for (const source of [this.link.kiosk, revision, findings, findingsComplete])
			source.watch(follow, this.lifetime);
	}

	/** If they cannot be compared, the kiosk will say why when it is asked to publish. */
	async fetchComparison() {
		const none = { count: 0, paths: [] };
		this.exhibits = await get('/api/kiosk/exhibits', {}, this.lifetime).catch(() => ({}));
		this.update();
		this.differences = await get('/api/publish/differences', {}, this.lifetime).catch(() => ({
			differs: true,
			added: none,
			changed: none,
			removed: none,
		}));
		this.update();
	}

	/** @param {string} path @param {object} body */
	async order(path, body) {
		if (this.isOrdering) return;
		this.isOrdering = true;
		this.lastSeen = this.link.kiosk.value?.publication?.number ?? 0;
		this.update();
		try {
			await allSaved();
			const answer = post(path, body, this.lifetime);
			this.link.look();
			await answer;
		} catch (error) {
			// A verdict is shown with the publication.
			if (!(error instanceof ApiError && error.body?.verdict)) throw error;
		} finally {
			await this.settle();
		}
	}

	/** So that the page goes straight from the progress to the new standing. */
	async settle() {
		this.link.kiosk.value = await get('/api/kiosk', {}, this.lifetime).catch(() => this.link.kiosk.value);
		await this.compare();
		this.isOrdering = false;
		this.update();
	}

	/** @param {Kiosk} kiosk @param {boolean} isBusy */
	updatePublication({ publication, status }, isBusy) {
		const result = isBusy ? null : publication?.result;
		const waiting = Boolean(status?.waiting);
		this.lastSeen ??= (publication?.number ?? 0) - (result ? 0 : 1);
		const isNews = publication && result && (publication.number > this.lastSeen || waiting);
		const isUnderWay = publication && publication.number > this.lastSeen;
		const stage = isUnderWay ? publication.stage : 'queued';
		this.hosts.progress.hidden = !isBusy;
		if (this.stage.textContent !== STAGES[stage]) this.stage.textContent = STAGES[stage];
		if (isUnderWay && publication.percent) this.bar.value = publication.percent;
		else this.bar.removeAttribute('value');
		if (publication && result && publication.number !== this.resultShown.number)
			this.resultShown = { number: publication.number, revision: revision.value };
		const isCurrent = this.resultShown.revision === revision.value;
		this.show.result(
			publication && result && isCurrent && (isNews || result.problems.length)
				? { what: publication.what, result, waiting }
				: null,
		);
	}

	update() {
		const kiosk = this.link.kiosk.value;
		const mistakes = findings.value.filter(finding => finding.severity === 'error');
		this.show.mistakes(mistakes);
		this.show.advice(findings.value.filter(finding => finding.severity !== 'error'));
		if (!kiosk) return;
		const isBusy = this.isOrdering || isPublishing(kiosk);
		const standing = isBusy ? UNDER_WAY : standingOf(kiosk, mistakes.length, this.differences);
		const takesOrders = Boolean(kiosk.status && !kiosk.status.inPlace);
		this.canPublish = Boolean(standing.canPublish);
		this.action.hidden = !takesOrders;
		// Not `disabled`, which would drop the focus.
		this.publishButton.ariaDisabled = String(!this.canPublish);
		this.show.standing(standing);
		this.show.zip(Boolean(standing.needsZip));
		this.show.backup(!standing.needsZip);
		this.show.differences(takesOrders && !isBusy ? this.differences : null);
		this.updatePublication(kiosk, isBusy);
		this.history.update(kiosk.status, this.exhibits, isBusy);
	}
}

export function mount() {
	slots.views.push({
		name: 'publish',
		title: 'Publish',
		icon: 'publish',
		show: (host, lifetime) => new PublishPage(host, lifetime),
	});
}
