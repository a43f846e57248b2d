// Paths are from the top of the repository, where `make lint` runs.

import js from '@eslint/js';
import globals from 'globals';

const MARKUP_SINKS = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'srcdoc', 'createContextualFragment'];

export default [
	js.configs.recommended,
	{
		languageOptions: { ecmaVersion: 2022, globals: globals.browser },
		rules: {
			eqeqeq: 'error',
			'no-eval': 'error',
			'no-implied-eval': 'error',
			'no-new-func': 'error',
			'no-var': 'error',
			'prefer-const': 'error',
		},
	},
	{
		files: ['src/**'],
		rules: {
			'no-restricted-properties': [
				'error',
				...MARKUP_SINKS.map(property => ({ property, message: 'Build elements with dom.js.' })),
			],
		},
	},
	{ files: ['tests/**'], languageOptions: { globals: globals.node } },
];
