import { createTermSet } from './term-matching.ts';

// The lists have terms in English, Portuguese, Spanish, German, French, Italian, Dutch, Polish, Russian and Vietnamese.

/** Commands that indicate an action without an object. */
export const COMMAND_TERMS = createTermSet(`log-out log-off sign-out sign-off unsubscribe unsub opt-out add-to-cart
  add-to-basket add-to-bag add-to-wishlist add-to-compare add-to-favorites add-cart add2cart add2basket buy-now
  empty-cart clear-cart remove-from-cart remove-from-wishlist sair deslogar desconectar encerrar-sessão terminar-sessão
  descadastrar cancelar-inscrição cancelar-assinatura adicionar-ao-carrinho adicionar-carrinho salir cerrar-sesión
  darse-de-baja darme-de-baja desuscribir desuscribirse cancelar-suscripción añadir-al-carrito agregar-al-carrito
  abmelden ausloggen abbestellen austragen in-den-warenkorb déconnexion déconnecter se-déconnecter désabonner
  se-désabonner désabonnement désinscription désinscrire se-désinscrire ajouter-au-panier ajout-panier esci disconnetti
  disiscriviti aggiungi-al-carrello uitloggen afmelden uitschrijven wyloguj выход выйти отписаться отписка в-корзину
  добавить-в-корзину vyhod vykhod otpisatsya đăng-xuất hủy-đăng-ký thêm-vào-giỏ thêm-vào-giỏ-hàng`);

/** Verbs for destructive actions. They also occur as the names of documentation pages. */
export const DESTRUCTIVE_VERBS =
  createTermSet(`delete remove destroy revoke deactivate unpublish unfollow excluir apagar deletar
  remover eliminar borrar quitar löschen loeschen entfernen supprimer effacer retirer elimina rimuovi verwijderen usuń
  удалить udalit xóa`);

/** Verbs that indicate an action only if the URL also identifies an object. */
export const MUTATING_VERBS =
  createTermSet(`add del trash purge erase cancel clear empty buy vote upvote downvote like unlike
  follow subscribe approve reject accept decline ban activate disable enable toggle publish watch-thread mark-read
  adicionar comprar cancelar votar añadir agregar hinzufügen hinzufuegen kaufen stornieren ajouter acheter annuler voter
  добавить купить отменить thêm hủy`);

/** Nouns that occur as the object of a destructive or mutating verb. */
export const ACTION_OBJECT_TERMS =
  createTermSet(`account accounts user users member profile customer session sessions admin cart basket
  bag wishlist favorites item items order orders subscription newsletter comment comments post message address record
  entry all conta usuário carrinho pedido comentário cuenta carrito konto benutzer warenkorb compte utilisateur panier
  commande аккаунт корзина заказ tài-khoản giỏ-hàng`);

/** Collections that any mutating verb modifies: `/cart/add` is an action, whereas `/posts/add` displays a form. */
export const CART_TERMS = createTermSet(
  'cart basket bag wishlist favorites carrinho carrito warenkorb panier корзина giỏ-hàng',
);

/**
 * Path segments and subdomains of reference content, in which a command term is a page's topic rather than an action.
 */
export const REFERENCE_SECTIONS = createTermSet(`help hc faq faqs kb knowledge-base doc docs documentation manual man
  reference ref guide guides tutorial tutorials how-to learn wiki glossary dictionary define definition word words tag
  tags tagged category search questions commands functions methods library developer developers ajuda ayuda hilfe aide
  anleitung dicionário diccionario wörterbuch dictionnaire помощь справка trợ-giúp hướng-dẫn`);

/** Path segments that contain both content pages and action URLs. */
export const MIXED_SECTIONS =
  createTermSet(`api blog blogs news article articles posts support topic topics product products
  package packages examples artigos noticias artículos artikel новости статьи tin-tức`);

/** The names of query parameters whose value is a command. */
export const COMMAND_KEYS = createTermSet(`action act do cmd command op operation task method func event submit wc-ajax
  ação acción aktion azione`);

/** The names of query parameters whose value is either a command or a page name. */
export const ROUTE_KEYS = createTermSet('a r mode route controller module page view option dispatch go');

/** The last words of parameter names whose long values are credentials. */
export const SECRET_KEYS =
  createTermSet(`token signature sig hmac secret key apikey auth authorization code otp ticket jwt
  sid session session-id sessid phpsessid jsessionid credential sesskey csrf xsrf invite jeton chave clave токен`);

/**
 * Terms which indicate that a token or key parameter is a pagination cursor, product id or campaign id, not a secret.
 */
export const NON_SECRET_KEYS =
  createTermSet(`page paging pagination next prev continuation cursor sort filter cache product item
  sku category promo coupon utm tracking`);

/** The names of endpoints that are reached through a link with a secret token, such as a password reset. */
export const TOKEN_ENDPOINT_TERMS =
  createTermSet(`reset password confirm confirmation verify verification activate activation invite
  invitation invitations validate opt-in lost-password reset-password password-reset form-key magic token auth login signin recover unlock senha redefinir confirmar verificar ativar activar
  contraseña restablecer passwort bestätigen bestaetigen aktivieren confirmer réinitialiser activer xác-nhận`);
