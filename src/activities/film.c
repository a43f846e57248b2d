/* A film or a long recording. The shell's player does the work, except in the attract loop. */
#include "activities/shell.h"
#include "base/log.h"
#include "ui/cinema.h"

/* A film that the curator has named for the attract loop plays whole, and for at least so long. */
enum { LEAST_SHOWING_SECONDS = 20 };

struct screening {
	struct shell *shell;
	struct playback *loop;    /* of the attract loop; NULL once it has failed */
	struct cinema *subtitles; /* of that, which is silent */
};

static void *film_load(const struct art_request *request, struct error *error)
{
	struct media_clip clip;

	return clip_probe(&clip, request->activity->film, error) ? g_memdup2(&clip, sizeof clip)
								 : NULL;
}

/* A film or a recording is worth offering even with no picture. */
static bool film_poster(const struct exhibit *exhibit G_GNUC_UNUSED,
			const struct activity *activity, struct size room, struct bitmap *poster,
			struct error *error)
{
	const struct asset *photo = settings_picture(activity->settings, "photo");
	struct asset film = *activity->film;
	struct media_clip clip;

	if (photo && asset_load_fitted(photo, room, poster, error))
		return true;
	if (!asset_is_film(&film))
		return !photo || !error->lacks_memory;
	if (!clip_probe(&clip, &film, error))
		return false;
	film.info.size = clip.info.size;
	if (!clip.info.has_picture || asset_load_fitted(&film, room, poster, error))
		return true;
	if (error->lacks_memory || job_is_abandoned())
		return false;
	log_line("%s", error->message);
	return true;
}

static const char *film_invitation(const struct activity *activity)
{
	return asset_is_film(activity->film) ? "film" : "listen";
}

static enum icon film_icon(const struct activity *activity)
{
	return asset_is_film(activity->film) ? ICON_PLAY : ICON_VOICE;
}

static void film_deal(void *game, moment now)
{
	struct shell *shell = ((struct screening *)game)->shell;

	if (!shell->stage.attract)
		player_open_own(shell->stage.player, shell->art, shell->activity->settings, now);
}

/* The only film of the attract loop never stops for the curtain. */
static void time_attraction(struct shell *shell, moment length, moment now)
{
	const struct exhibit *exhibit = shell->ui->exhibit;

	if (exhibit->attraction_count == 1)
		shell->attract_end = NEVER;
	else if (settings_has(exhibit->settings, "attract") && length > 0)
		shell->attract_end =
			now + (seconds(LEAST_SHOWING_SECONDS) + length - 1) / length * length;
}

static void show_loop(struct screening *screening, const struct media_clip *clip, moment now)
{
	struct shell *shell = screening->shell;
	struct stage *stage = &shell->stage;
	const struct ui *ui = shell->ui;
	struct rect room = ui->theme.is_plain ? stage->room : rect_of(ui->screen.size);
	struct layer *layer = stage_add_layer(stage, Z_GAME);
	struct rect area = rect_centred(size_fit(clip->info.size, rect_size(room)), room);

	if (!ui->theme.is_plain)
		layer_add_solid(layer, room, 0xff000000);
	screening->loop = stage_add_film_loop(stage, clip->asset, layer, area, now);
	area = rect_intersect(area, stage->room);
	screening->subtitles = stage_add_cinema(
		stage,
		&(struct cinema_spec){.clip = clip, .room = area, .inset = area, .z = Z_GAME});
	time_attraction(shell, clip->info.length, now);
}

/* A recording is shown there as a still, by the kiosk. */
static void film_show(void *game, moment now)
{
	struct screening *screening = game;
	const struct media_clip *clip = screening->shell->art;

	if (screening->shell->stage.attract && clip->info.has_picture)
		show_loop(screening, clip, now);
}

static void show_subtitles(const struct screening *screening)
{
	const struct media_clip *clip = screening->shell->art;

	cinema_show(screening->subtitles,
		    &(struct cinema_state){
			    .position = playback_position(screening->loop) % clip->info.length,
			    .shows_subtitles = playback_is_showing(screening->loop)});
}

/* After a failure the attract loop goes on, but not so soon that a damaged film fills the log. */
static void film_update(void *game, moment now)
{
	struct screening *screening = game;
	struct shell *shell = screening->shell;

	if (!screening->loop)
		return;
	show_subtitles(screening);
	if (!playback_has_failed(screening->loop))
		return;
	screening->loop = NULL;
	shell->attract_end =
		moment_earlier(shell->attract_end, now + seconds(LEAST_SHOWING_SECONDS));
}

static void film_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct media_clip *clip = art;

	if (!clip->info.has_picture && !clip->asset->subtitles &&
	    !settings_has(activity->settings, "text"))
		review->advise(
			review,
			"visitors who cannot hear the recording have nothing to read: give it \"subtitles\"");
	if (settings_has(activity->settings, "sound"))
		review->advise(
			review,
			"its \"sound\" is not played, since it has its own: for another language, use \"film\" with that language");
}

static void film_targets(void *game G_GNUC_UNUSED, struct target_list *targets G_GNUC_UNUSED)
{
}

static void film_select(void *game G_GNUC_UNUSED, const struct gesture *tap G_GNUC_UNUSED)
{
}

const struct activity_type film_type = {
	.kind = {.name = "film",
		 .films = FILMS_WHOLE,
		 .keys =
			 (const struct key[]){
				 {.name = "photo",
				  .kind = VALUE_PICTURE,
				  .help = "The picture in the menu, and the one shown while a recording plays",
				  .example = "_photos/photo.jpg"},
				 {.name = "film",
				  .kind = VALUE_FILM,
				  .help = "With a language, what plays for visitors who chose it",
				  .example = "_films/dubbed.mp4"},
				 {0}}},
	.invitation = "film",
	.invitation_for = film_invitation,
	.icon = ICON_PLAY,
	.icon_for = film_icon,
	.load = film_load,
	.unload = g_free,
	.poster = film_poster,
	.review = film_review,
	.size = sizeof(struct screening),
	.deal = film_deal,
	.show = film_show,
	.update = film_update,
	.targets = film_targets,
	.select = film_select,
};
