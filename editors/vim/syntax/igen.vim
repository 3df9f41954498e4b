" Vim syntax for igendsl rule files. Of two matches at one place, the later wins.
if exists('b:current_syntax')
  finish
endif

syntax iskeyword @,48-57,_,192-255,.
syntax match igenOperator /->\|[!<>]=\|[=<>|?*+^/~]\|\w\@1<!->\@!/
syntax match igenNumber /\v<\d+(-\d\d-\d\d|\.\d+)?>/
syntax match igenCategory /\v<\u[A-Z0-9_]*>/
syntax match igenBuiltin /\v<anything>/
syntax match igenWord /\v-@1<!<(if|in|and|or|not|is|like|some)>(-\w)@!/
syntax match igenWord /\v<in +order>/
syntax match igenKeyword /\v-@1<!<(by|first|required|optional|paragraph|sentence|before|ending|agree|as|else|descending|ascending|from|for|again|within|characters|words)>(-\w)@!/
syntax match igenStatement /\v(^|\{)@1<=\s*(set|type|split|alias|never|select|omit|consult|otherwise|predicate|schema|order|prefer|without|together|example|ban|name|short|pronouns|format|test|use|values|let|records|group|items|lookup|seen|output|priority|features|word|where|focus|say|record|text|says)>(-\w|\s*\=|\s*-\>|\()@!/
syntax match igenStatement /\v^(short +name|never +alias|otherwise +%(select|omit))>/
syntax match igenKeyword /\v-@1<!<%(where|say)>\ze +[[:alpha:](^`]/
syntax match igenKeyword /\v(<is +(not +)?)@12<=<%(present|missing)>/
syntax match igenFlag /\v-@1<!<(true|false)>(-\w)@!/
syntax match igenFunction /\v<%(agree>)@!\l[a-z_]*\ze\(/
syntax match igenWordForm /\v\{@1<=\a+\ze\s*[:}]/
syntax match igenQuotedName /\v`([^`\\]|\\.)*`/
syntax match igenTag /\v\$(\*|(\k|-\k|`([^`\\]|\\.)*`)+)/
syntax match igenMention /\v\@(\k|-\k)+('s>)?/
syntax match igenEscape /\v\\(u\x{4}|.)/ contained
syntax region igenString start=/"/ skip=/\\./ end=/"\|$/ contains=igenEscape,@Spell
syntax match igenComment /#.*/ contains=@Spell

highlight default link igenOperator Operator
highlight default link igenNumber Number
highlight default link igenCategory Type
highlight default link igenBuiltin Function
highlight default link igenFlag Boolean
highlight default link igenFunction Function
highlight default link igenWordForm Special
highlight default link igenWord Conditional
highlight default link igenKeyword Keyword
highlight default link igenStatement Statement
highlight default link igenTag Identifier
highlight default link igenMention PreProc
highlight default link igenEscape SpecialChar
highlight default link igenString String
highlight default link igenComment Comment

let b:current_syntax = 'igen'
