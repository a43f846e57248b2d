/* A page: an introduction, a long story or the credits, with perhaps a photo beside it. */
#include "activities/shell.h"
#include "base/memory.h"
#include "ui/article.h"
#include "ui/lightbox.h"
#include "ui/player.h"
#include "ui/widget.h"

enum { PHOTO_ID };

/* In percent of the room: the most that a photo takes beside the text, and above it. */
enum { PHOTO_WIDTH = 44, PHOTO_HEIGHT = 40 };

struct page_art {
	struct image *photo; /* NULL if there is none, or it cannot be read */
};

struct page {
	struct shell *shell;
	struct article_place place;
	bool is_upside_down; /* the words face the far side of a table */

	struct article *article;
	struct rect article_area, photo_area;
};

static bool is_wide(struct rect room)
{
	return rect_width(room) > rect_height(room);
}

static struct size photo_size(const struct asset *photo, struct rect room)
{
	struct size most = rect_size(room);

	if (is_wide(room))
		most.width = most.width * PHOTO_WIDTH / 100;
	else
		most.height = most.height * PHOTO_HEIGHT / 100;
	return size_fit(photo->info.size, most);
}

/* The art is the same in every language, and so is a film's poster. */
static const struct asset *photo_of(const struct activity *activity)
{
	return settings_illustration(activity->settings, NULL);
}

/* The words are worth showing even if the photo cannot be read. */
static void *page_load(const struct art_request *request, struct error *error G_GNUC_UNUSED)
{
	const struct asset *photo = photo_of(request->activity);
	struct page_art *art = memory_create(1, sizeof *art);
	struct metrics metrics = metrics_of(&request->screen);

	if (!photo)
		return art;

	struct size size = photo_size(photo, article_margins(request->room, &metrics));
	struct bitmap bitmap = asset_load_optional(photo, &(struct picture_request){.size = size});

	if (bitmap.pixels)
		art->photo = image_create(&bitmap, request->screen.rotation);
	return art;
}

static void page_unload(void *art)
{
	image_release(((struct page_art *)art)->photo);
	free(art);
}

static void page_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct image *photo = ((const struct page_art *)art)->photo;

	if (photo)
		review->picture(review, photo_of(activity), image_size(photo));
	if (!settings_has(activity->settings, "text") && !photo_of(activity) &&
	    !settings_has(activity->settings, "credit") &&
	    !settings_has(activity->settings, "sound"))
		review->advise(review, "the page has only a title: give it a \"text\"");
}

/* The photo and the column of text are centred together. */
static void lay_out(struct page *page, struct size photo, const struct article_words *words)
{
	const struct ui *ui = page->shell->ui;
	struct rect room = article_margins(page->shell->stage.room, &ui->metrics);
	int gap = photo.width ? room.x0 - page->shell->stage.room.x0 : 0;
	int beside = is_wide(room) ? photo.width + gap : 0;
	int above = is_wide(room) ? 0 : photo.height + gap;
	int width = int_min(article_measure(ui), rect_width(room) - beside);
	int height = is_wide(room) ? rect_height(room)
				   : int_min(above + article_words_height(ui, words, width) +
						     ui->metrics.control,
					     rect_height(room));
	struct rect whole = rect_centred((struct size){beside + width, height}, room);
	struct rect text = {whole.x0 + beside, whole.y0 + above, whole.x1, room.y1};
	struct rect frame =
		is_wide(room) ? (struct rect){whole.x0, room.y0, whole.x0 + photo.width, room.y1}
			      : (struct rect){room.x0, whole.y0, room.x1, whole.y0 + photo.height};

	page->article_area = ui_mirror(ui, text, room);
	page->photo_area = ui_mirror(ui, rect_centred(photo, frame), room);
}

static void allow_reading(void *game)
{
	struct shell *shell = ((struct page *)game)->shell;

	shell_allow_reading(shell, shell->activity->settings);
}

/* The art is made for the room of a visit, and the attract loop's may be smaller. */
static void show_photo(struct page *page, struct image *photo)
{
	struct sprite *sprite = layer_add_sprite(stage_add_layer(&page->shell->stage, Z_GAME),
						 photo, rect_origin(page->photo_area));

	sprite_set_pose(sprite, (struct pose){.scale_x = (double)rect_width(page->photo_area) /
							 image_size(photo).width,
					      .scale_y = (double)rect_height(page->photo_area) /
							 image_size(photo).height});
}

static const struct asset *film_of(const struct page *page)
{
	return settings_film(page->shell->activity->settings, page->shell->ui->language);
}

static void play_film(void *game, int tag G_GNUC_UNUSED, moment now)
{
	const struct page *page = game;

	player_open(page->shell->stage.player,
		    (struct player_subject){.film = film_of(page),
					    .settings = page->shell->activity->settings},
		    now);
}

static void page_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct page *page = game;
	struct stage *stage = &page->shell->stage;

	if (film_of(page) && !rect_is_empty(page->photo_area))
		panel_add_button(
			stage_add_panel(stage, Z_GAME + 1),
			rect_centred(size_square(stage->ui->metrics.control), page->photo_area),
			&(struct button_spec){.name = "play",
					      .icon = ICON_PLAY,
					      .look = BUTTON_PRIMARY,
					      .pressed = play_film,
					      .data = page});
}

static void page_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct page *page = game;

	page->place = (struct article_place){0};
	if (!page->shell->stage.attract)
		article_face_visitor(&page->is_upside_down, page->shell->ui);
}

static void page_show(void *game, moment now G_GNUC_UNUSED)
{
	struct page *page = game;
	struct shell *shell = page->shell;
	const struct ui *ui = shell->ui;
	const struct settings *settings = shell->activity->settings;
	struct image *photo = ((const struct page_art *)shell->art)->photo;
	struct rect room = article_margins(shell->stage.room, &ui->metrics);
	struct article_words words = {.title = ui_text(ui, settings, "title"),
				      .text = ui_text(ui, settings, "text"),
				      .credit = ui_text(ui, settings, "credit"),
				      .has_large_title = size_shorter(rect_size(room)) >
							 8 * ui->metrics.control};

	lay_out(page, photo ? photo_size(photo_of(shell->activity), room) : (struct size){0},
		&words);
	if (photo)
		show_photo(page, photo);

	struct article_spec spec = {.words = words,
				    .area = page->article_area,
				    .down = is_wide(room) ? ALIGN_CENTRE : ALIGN_START,
				    .place = &page->place,
				    .controls = ui->screen.is_table ? (struct rect){0}
								    : shell->stage.bar,
				    .is_main = true,
				    .is_upside_down = page->is_upside_down,
				    .z = Z_GAME,
				    .moved = allow_reading,
				    .data = page};

	page->article = stage_add_article(&shell->stage, &spec);
	allow_reading(page);
}

static void page_targets(void *game, struct target_list *targets)
{
	struct page *page = game;

	if (!rect_is_empty(page->photo_area) && !film_of(page))
		target_list_add(targets, (struct touch_target){.id = PHOTO_ID,
							       .name = "photo",
							       .area = page->photo_area});
}

static void page_select(void *game, const struct gesture *tap)
{
	struct shell *shell = ((struct page *)game)->shell;
	const struct activity *activity = shell->activity;

	if (film_of(game)) {
		play_film(game, 0, tap->time);
		return;
	}
	lightbox_open(
		shell->stage.lightbox,
		(struct lightbox_photo){.asset = settings_picture(activity->settings, "photo"),
					.name = activity->name,
					.settings = activity->settings},
		((const struct page_art *)shell->art)->photo, tap->time);
}

/* A drag anywhere scrolls the text, and at a table a tap turns it to whoever tapped. */
static void page_touch(void *game, struct gesture *gesture)
{
	struct page *page = game;

	article_touch(page->article, gesture);
	if (gesture->kind != GESTURE_TAP || gesture->has_rested)
		return;
	if (rect_contains(page->photo_area, gesture->start))
		page_select(page, gesture);
	else if (article_face_visitor(&page->is_upside_down, page->shell->ui))
		shell_show_again(page->shell, gesture->time);
}

static bool page_press(void *game, enum press key, moment now)
{
	return article_press(((struct page *)game)->article, key, now);
}

static void page_locate(void *game, struct whereabouts *where)
{
	where->story = &((struct page *)game)->place;
}

const struct activity_type page_type = {
	.kind = {.name = "page",
		 .needs_no_pictures = true,
		 .keys =
			 (const struct key[]){
				 {.name = "photo",
				  .kind = VALUE_PICTURE,
				  .help = "A picture beside its text",
				  .example = "_photos/photo.jpg"},
				 {.name = "film",
				  .kind = VALUE_FILM,
				  .help = "A film beside its text; a photo, if it has one, is the film's poster",
				  .example = "_films/story.mp4"},
				 {0}}},
	.invitation = "page",
	.icon = ICON_PAGE,
	.load = page_load,
	.unload = page_unload,
	.review = page_review,
	.size = sizeof(struct page),
	.deal = page_deal,
	.show = page_show,
	.show_controls = page_show_controls,
	.targets = page_targets,
	.select = page_select,
	.touch = page_touch,
	.press = page_press,
	.locate = page_locate,
};
