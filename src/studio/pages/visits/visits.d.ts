// The kiosk's usage counts. Without `days`, they are for all time.
//
//   GET /api/visits?days=30       Visits
//   GET /api/visits.csv?days=30   as `vitrine stats --csv` prints them; a token will do

export interface Count {
	name: string;
	count: number;
}

export interface Question {
	name: string;
	/** The words are those of the exhibit that plays now, or are made from the names. */
	text: string;
	activity: string;
	answers: { number: number; text?: string; count: number; right: boolean }[];
}

export interface Period {
	/** A day, or a month or a year into which old days were merged; '' if the clock was in doubt. */
	period: string;
	visits: number;
}

export interface Visits {
	/** Periods; absent if no visit is dated. */
	from?: string;
	to?: string;
	visits: number;
	seconds: number;
	secondsAVisit: number;
	plays: number;
	wins: number;
	/** In order. */
	periods: Period[];
	/** These three have the highest first. */
	activities: (Count & { title: string; wins: number })[];
	languages: Count[];
	touches: (Count & { title: string; activity: string })[];
	polls: Question[];
	questions: Question[];
}
