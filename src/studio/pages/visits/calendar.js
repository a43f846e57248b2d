// Sorts visits into days, weeks, months or years: the shortest of which a chart can hold them all.

/** @typedef {import('./visits.d.ts').Visits} Visits */
/** @typedef {{tick: string, label: string, count: number}} Column */

const DAY = 86_400_000;
const MOST_COLUMNS = 100;
const FEWEST_DAYS = 14;

/** @param {Intl.DateTimeFormatOptions} options */
const format = options => new Intl.DateTimeFormat('en-GB', { ...options, timeZone: 'UTC' }).format;
const dayAndMonth = format({ day: 'numeric', month: 'short' });
const wholeDate = format({ day: 'numeric', month: 'long', year: 'numeric' });

/**
 * `index` numbers the unit that a time falls in, and `start` gives that unit's first moment.
 * `digits` is the length of the shortest period that fits in one.
 * @typedef {{name: string, digits: number, index: (time: number) => number, start: (index: number) => number,
 *   tick: (time: number) => string, label: (time: number) => string}} Unit
 * @type {Unit[]}
 */
const UNITS = [
	{
		name: 'day',
		digits: 10,
		index: time => Math.floor(time / DAY),
		start: index => index * DAY,
		tick: dayAndMonth,
		label: format({ dateStyle: 'full' }),
	},
	// 1970 began three days after a Monday.
	{
		name: 'week',
		digits: 10,
		index: time => Math.floor((time / DAY + 3) / 7),
		start: index => (index * 7 - 3) * DAY,
		tick: dayAndMonth,
		label: time => `Week of ${wholeDate(time)}`,
	},
	{
		name: 'month',
		digits: 7,
		index: time => new Date(time).getUTCFullYear() * 12 + new Date(time).getUTCMonth(),
		start: index => Date.UTC(Math.floor(index / 12), index % 12),
		tick: format({ month: 'short', year: 'numeric' }),
		label: format({ month: 'long', year: 'numeric' }),
	},
	{
		name: 'year',
		digits: 4,
		index: time => new Date(time).getUTCFullYear(),
		start: index => Date.UTC(index),
		tick: format({ year: 'numeric' }),
		label: format({ year: 'numeric' }),
	},
];

/** Null if no visit has a date. @param {Visits} visits @returns {{unit: string, columns: Column[]} | null} */
export function columnsOf({ periods, from, to }) {
	const dated = periods.filter(({ period }) => !Number.isNaN(Date.parse(period)));
	if (!dated.length) return null;
	const times = [from, to, dated[0].period, dated.at(-1)?.period]
		.map(period => Date.parse(period ?? ''))
		.filter(Number.isFinite);
	const last = Math.max(...times);
	const first = Math.min(...times, last - (FEWEST_DAYS - 1) * DAY);
	const unit =
		UNITS.find(
			({ index, digits }) =>
				index(last) - index(first) < MOST_COLUMNS &&
				dated.every(({ period }) => period.length >= digits),
		) ?? UNITS[UNITS.length - 1];
	const columns = Array.from({ length: unit.index(last) - unit.index(first) + 1 }, (_, offset) => {
		const start = unit.start(unit.index(first) + offset);
		return { tick: unit.tick(start), label: unit.label(start), count: 0 };
	});
	for (const { period, visits } of dated)
		columns[unit.index(Date.parse(period)) - unit.index(first)].count += visits;
	return { unit: unit.name, columns };
}
