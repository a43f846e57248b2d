#include "ui/editing.h"

#include "scene/listing.h"
#include "ui/article.h"
#include "ui/widget.h"

void ui_set_hurried(const struct ui *ui, bool is_hurried)
{
	ui->animations->is_hurried = is_hurried;
}

bool ui_is_hurried(const struct ui *ui)
{
	return ui->animations->is_hurried;
}

void ui_set_caret(const struct ui *ui, struct caret caret)
{
	ui->widgets->caret = caret;
}

static void list_layer(const struct layer *layer, GArray *texts)
{
	const struct sprite *sprite;

	for (int i = 0; layer && layer_opacity(layer) && (sprite = layer_sprite(layer, i)); i++) {
		struct shown_text text = {.words = sprite_owner(sprite),
					  .area = sprite_bounds(sprite),
					  .z = layer_z(layer)};

		if (text.words && sprite_is_visible(sprite))
			g_array_append_val(texts, text);
	}
}

GArray *ui_list_texts(const struct ui *ui)
{
	GArray *texts = g_array_new(FALSE, FALSE, sizeof(struct shown_text));

	for (guint i = 0; i < ui->widgets->panels->len; i++) {
		const struct panel *panel = ui->widgets->panels->pdata[i];

		list_layer(panel->layer, texts);
		list_layer(panel->twins.copy, texts);
	}
	for (const GSList *link = ui->widgets->articles; link; link = link->next)
		article_list_texts(link->data, texts);
	return texts;
}
