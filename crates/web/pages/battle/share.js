// Links for a friend or a spectator, to copy or to scan.

import { catalog } from "../core/api.js";
import { button, h } from "../core/dom.js";
import { toast } from "../core/notice.js";

/**
 * @param {string} label
 * @param {string} token
 */
export async function shareBox(label, token) {
  const { address } = await catalog();
  const link = `${address ?? new URL(".", location.href)}#/game/${token}`;
  const field = h("input", { type: "text", readonly: true, value: link, "aria-label": label });
  field.onfocus = () => field.select();
  const copy = async () => {
    field.select();
    // Pages served over plain HTTP to another computer have no clipboard interface.
    const copied = navigator.clipboard
      ? await navigator.clipboard.writeText(link).then(
          () => true,
          () => false,
        )
      : document.execCommand("copy");
    toast(copied ? "Link copied." : "The link is selected; copy it from there.");
  };
  const reach = [
    "It works on this computer only. For other devices, start the server with ",
    h("code", {}, "--host 0.0.0.0"),
    ".",
  ];
  return h(
    "div",
    { class: "share" },
    address &&
      h("img", {
        src: `api/games/${token}/qr`,
        alt: "The link as a QR code",
        width: 132,
        height: 132,
      }),
    h(
      "div",
      { class: "flow tight" },
      h("b", {}, label),
      h("div", { class: "share-link" }, field, button("Copy", copy)),
      h(
        "p",
        { class: "soft small" },
        address ? "Send the link, or let them scan the code." : reach,
      ),
    ),
  );
}
