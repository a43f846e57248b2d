import { lockedOut } from './api.js';
import { h } from './dom.js';
import { followAddress, language, load, outline, resumeSaving } from './store.js';
import { button, notice } from './widgets.js';

/** @param {Error} error */
function showFailure(error) {
	document.body.prepend(
		h(
			'main',
			{ class: 'page' },
			h('h1', {}, 'The studio could not open'),
			notice('error', error.message),
			h(
				'div',
				{},
				button('Try again', () => location.reload(), { kind: 'primary' }),
			),
		),
	);
}

async function start() {
	// The cookie now holds the secret, which must not end up in a bookmark or a screenshot.
	history.replaceState(null, '', location.pathname + location.hash);
	lockedOut.watch(out => out && location.reload());
	// The server reads the folder while the browser fetches the rest of the scripts.
	const [{ showFrame }, features] = await Promise.all([
		import('./frame/frame.js'),
		Promise.all([
			import('./preview/index.js'),
			import('./intake/index.js'),
			import('./publish/index.js'),
			import('./visits/index.js'),
		]),
		load(),
	]);
	outline.watch(({ languages }) => {
		if (!languages.includes(language.value)) language.value = languages[0];
	});
	followAddress();
	resumeSaving();
	for (const feature of features) feature.mount();
	showFrame();
}

start().catch(showFailure);
