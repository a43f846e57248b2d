// All that the pages know of the exhibit, and the one way in which they change it.

export * from './store/mirror.js';
export * from './store/saving.js';
export * from './store/selection.js';
