autocmd BufRead,BufNewFile *.igen setfiletype igen
