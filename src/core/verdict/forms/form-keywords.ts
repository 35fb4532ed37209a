import { createTermSet } from '../../url/term-matching.ts';

// Each list has terms in English, Portuguese, Spanish, German, French, Russian and Vietnamese, in that order.

/** Terms that indicate personal data in any text field, including a search box. */
export const PERSONAL_DATA_TERMS =
  createTermSet(`first-name last-name full-name given-name family-name middle-name surname fname lname
  your-name your-email your-e-mail email-address phone-number telephone-number mobile-number your-phone street-address
  home-address billing-address shipping-address ssn social-security-number passport-number card-number cvv cvc iban
  account-number user-id
  sobrenome nome-completo seu-nome primeiro-nome seu-email seu-telefone seu-celular número-de-telefone cpf
  número-do-cartão
  apellido apellidos nombre-completo tu-nombre su-nombre tu-correo su-correo correo-electrónico número-de-teléfono dni
  número-de-tarjeta
  vorname nachname familienname ihr-name dein-name ihre-e-mail e-mail-adresse telefonnummer handynummer rufnummer
  hausnummer kontonummer kreditkartennummer kundennummer
  prénom nom-de-famille nom-complet votre-nom votre-email adresse-e-mail adresse-mail numéro-de-téléphone numéro-de-carte
  фамилия фамилию отчество фио ваше-имя ваш-телефон номер-телефона электронная-почта электронной-почты номер-карты
  номер-паспорта снилс
  họ-và-tên họ-tên tên-của-bạn số-điện-thoại sđt cmnd cccd số-thẻ`);

/** Date-of-birth terms, which also indicate personal data in a select. */
export const BIRTH_DATE_TERMS =
  createTermSet(`birth birthday birthdate dob bday nascimento nacimiento geburtsdatum geburtstag geburtsjahr
  naissance рождения ngày-sinh năm-sinh`);

/** Terms that indicate personal data unless they name a product or a search subject, as in "Search phones". */
export const CONTACT_DATA_TERMS =
  createTermSet(`email mail phone telephone tel mobile whatsapp user username login nickname passport credit-card
  telefone celular telemóvel usuário utilizador passaporte correo teléfono móvil pasaporte telefon handy benutzername
  anschrift courriel téléphone identifiant pseudo utilisateur телефон почта логин паспорт пользователя điện-thoại
  thư-điện-tử tên-đăng-nhập hộ-chiếu`);

/** Terms that indicate personal data unless the form is a search or filter, where they may describe a catalog item. */
export const NAME_OR_ADDRESS_TERMS =
  createTermSet(`name address street nome endereço morada nombre dirección domicilio adresse
  straße nom имя адрес tên địa-chỉ`);

/** Terms which indicate that a name or address belongs to a person. */
export const PERSON_TERMS =
  createTermSet(`your my contact customer user member sender recipient guest patient billing shipping delivery
  seu sua contato cliente tu su contacto ihr ihre dein deine kunde kontakt votre client ваш ваше клиента bạn khách-hàng`);

/** Words in a label or placeholder that do not identify the requested data. */
export const PROMPT_STOP_WORDS =
  createTermSet(`enter type please the a here required optional field input txt digite informe o escribe
  introduce el bitte eingeben entrez saisissez le введите nhập`);

/** Terms which indicate that a contact term such as "phone" refers to a product. */
export const PRODUCT_TERMS =
  createTermSet(`model brand product modelo marca produto producto modell marke modèle marque модель бренд
  sản-phẩm`);

export const PASSWORD_TERMS =
  createTermSet(`password passwd pwd passcode senha palavra-passe contraseña passwort kennwort
  mot-de-passe пароль mật-khẩu`);

export const SEARCH_TERMS =
  createTermSet(`search find filter query keyword keywords lookup browse buscar busca busque pesquisar
  pesquisa pesquise procurar procure filtrar filtro búsqueda buscador suche suchen suchbegriff durchsuchen finden filtern
  recherche rechercher chercher filtrer trouver поиск найти искать фильтр tìm lọc từ-khóa`);

/** Terms for catalog items and their filter attributes. */
export const CATALOG_TERMS =
  createTermSet(`product item model brand category price title book file domain host ip package company
  store city place hotel recipe course event project artist author sort
  produto modelo marca categoria preço título livro empresa loja cidade curso autor
  producto precio libro tienda ciudad
  produkt artikel modell marke kategorie preis titel stadt ort
  produit article modèle marque catégorie prix titre livre ville auteur
  товар товара модель бренд категория цена файла город города автора
  sản-phẩm danh-mục thương-hiệu giá sách thành-phố`);

/** Button labels that indicate a state-changing submission, in addition to the command terms used for URLs. */
export const STATE_CHANGING_BUTTON_TERMS =
  createTermSet(`subscribe sign-up register buy order-now place-order checkout pay donate vote save
  send-message post-comment assinar inscrever cadastrar comprar pagar votar salvar suscribirse suscribirme registrarse
  guardar abonnieren registrieren kaufen bestellen speichern abstimmen abonner inscrire acheter commander payer voter
  enregistrer подписаться купить заказать оплатить голосовать сохранить đăng-ký mua đặt-hàng thanh-toán`);

/** Phrases that indicate a sign-in, registration, subscription or contact form. They match anywhere in a short text. */
export const ACCOUNT_PHRASES = createTermSet(`log-in log-on sign-in sign-on sign-up sign-me-up sign-me-in subscribe
  create-account create-an-account create-my-account forgot-password reset-password lost-password magic-link
  verification-code one-time-code notify-me email-me remind-me alert-me call-me get-notified get-updates keep-me
  stay-updated stay-informed mailing-list waitlist waiting-list early-access join-our join-us join-now contact-us
  your-message your-comment your-feedback send-code send-link request-access request-invite request-a-demo
  iniciar-sessão criar-conta inscreva-se cadastre-se avise-me fale-conosco
  iniciar-sesión crear-cuenta suscríbete suscribirse avísame
  anmelden anmeldung einloggen konto-erstellen abonnieren benachrichtigen
  se-connecter me-connecter créer-un-compte abonnez-vous inscrivez-vous prévenez-moi
  войти подписаться зарегистрироваться
  đăng-nhập đăng-ký`);

/**
 * Terms for the same form types that match only an entire button label or path segment, so `/contact-lenses` does not
 * match.
 */
export const ACCOUNT_TERMS = createTermSet(`auth authenticate authorize sso session sessions register registration join
  subscription subscriber subscribers notify opt-in contact feedback recover entrar acessar cadastro contato acceder
  ingresar registro contacto registrieren registrierung kontakt eintragen connexion inscription вход регистрация
  подписка liên-hệ`);

/** Terms that indicate a subscription form if it has a text box. A form with only selects is a newsletter archive. */
export const NEWSLETTER_TERMS = createTermSet(
  'newsletter newsletters boletim boletín infolettre рассылка рассылку bản-tin',
);
