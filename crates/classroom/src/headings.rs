//! What a roster's columns are called, by the sites and by people.

use crate::names::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Name,
    Given,
    Family,
    Team,
    /// Anything that a gradebook knows a student by.
    Id,
    /// The ID of a hand-in, which the teacher adds where nothing else settles whose it is.
    HandIn,
}

const NAME: &str = "name names fullname student students studentname displayname sortablename \
    learner participant pupil nombre nombrecompleto alumno alumna estudiante apellidosynombre \
    nombreyapellidos nom nomcomplet etudiant vollstandigername nome nomecompleto naam \
    volledigenaam";
const GIVEN: &str = "firstname first givenname givennames forename prenom vorname voornaam";
const FAMILY: &str = "lastname last surname familyname apellido apellidos nomdefamille nachname \
    familienname cognome sobrenome achternaam";
const TEAM: &str =
    "team teamname group groups groupname equipo grupo equipe groupe gruppe gruppo groep";
const ID: &str = "id identifier idnumber number studentid studentnumber studentno participantid \
    userid canvasid canvasuserid moodleid sisid sisuserid sisloginid integrationid section login \
    loginid user username netid github githubusername githubuser githublogin githubhandle \
    githubaccount rosteridentifier email emailaddress mail identificador numerodeid dni nia \
    usuario correo correoelectronico direcciondecorreo identifiant numerodidentification \
    numeroetudiant courriel adressedecourriel matricule matrikelnummer idnummer anmeldename \
    emailadresse matricola matricula orgdefinedid brightspaceid sid identificativo \
    identificatie";

impl Role {
    /// The role of a column with this heading, whatever its case, accents and punctuation.
    pub(crate) fn of(heading: &str) -> Option<Self> {
        let heading = fold(heading);
        let known = [
            (Self::Name, NAME),
            (Self::Given, GIVEN),
            (Self::Family, FAMILY),
            (Self::Team, TEAM),
            (Self::Id, ID),
            (Self::HandIn, "handin"),
        ];
        let mut roles = known.into_iter();
        roles.find(|(_, words)| words.split(' ').any(|word| word == heading)).map(|(role, _)| role)
    }
}
