import { type Child, h, redraw } from "./dom.ts";
import { button, toolbar } from "./parts.ts";
import { failureText } from "./toast.ts";
import { t } from "./words.ts";

export function openDialog(title: string, content: (close: () => void) => Child): void {
  const dialog: HTMLDialogElement = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    h("h2", {}, title),
  );
  dialog.append(
    h(
      "div",
      {},
      content(() => dialog.close()),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** A form that keeps what was typed, and shows why, when saving fails. */
export function form(fields: Child, cancel: () => void, save: (values: FormData) => Promise<unknown>): HTMLElement {
  const problem = h("p", { class: "warning", role: "alert" });
  const submit = h("button", { class: "button primary" }, t.save);
  const onsubmit = async (event: Event): Promise<void> => {
    event.preventDefault();
    submit.disabled = true;
    await save(new FormData(element)).catch((error) => redraw(problem, failureText(error)));
    submit.disabled = false;
  };
  const element = h("form", { class: "form", onsubmit }, fields, problem, toolbar(submit, button(t.cancel, cancel)));
  return element;
}
